import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { Mode } from '../cases/deck.ts';
import { categoryName } from '../cases/texts.ts';
import { downloadPack } from './files.ts';
import type { Pack } from './kept.ts';
import { fitsMode } from './mix.ts';
import { t } from './text.ts';

export interface PackCardProps {
  pack: Pack;
  mode: Mode;
  /** Just loaded, so its cases start on show. */
  fresh: boolean;
  onChoose(chosen: boolean): void;
  onDelete(): void;
}

export function PackCard({ pack, mode, fresh, onChoose, onDelete }: PackCardProps): JSX.Element {
  const { name, chosen, entries } = pack;
  const [open, setOpen] = useState(fresh);
  const tooSpicy = entries.filter((entry) => !fitsMode(entry, mode)).length;
  return (
    <fieldset class="pack" aria-label={name}>
      <label>
        <input type="checkbox" checked={chosen} onChange={(event) => onChoose(event.currentTarget.checked)} />
        <span>
          <strong dir="auto">{name}</strong>
          <small>
            {t('cases', { count: entries.length })}
            {tooSpicy > 0 && ` · ${t('tooSpicy', { count: tooSpicy })}`}
          </small>
        </span>
      </label>
      <div class="pack-actions">
        <button type="button" onClick={() => setOpen(!open)}>
          {t(open ? 'hide' : 'read')}
        </button>
        <button type="button" onClick={() => downloadPack(name, entries)}>
          {t('export')}
        </button>
        <button type="button" onClick={onDelete}>
          {t('delete')}
        </button>
      </div>
      {open && (
        // biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll it
        <ol tabIndex={0} aria-label={name}>
          {entries.map((entry) => (
            <li key={entry.text}>
              <p dir="auto">{entry.text}</p>
              <b dir="auto">{entry.title}</b>{' '}
              <small>
                {t(`level.${entry.mode}`)} · <bdi>{categoryName(entry.category, t.language)}</bdi>
              </small>
            </li>
          ))}
        </ol>
      )}
    </fieldset>
  );
}
