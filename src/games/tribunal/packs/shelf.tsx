import './shelf.css';
import type { JSX } from 'preact';
import { useRef, useState } from 'preact/hooks';
import { announce } from '../../kit/announce.ts';
import { language } from '../../kit/context.ts';
import { DECK, type Mode } from '../cases/deck.ts';
import { caseTexts } from '../cases/texts.ts';
import { downloadPack, readPackFile } from './files.ts';
import { findingText } from './findings.ts';
import { changeShelf, chosenEntries, keptShelf, type Pack, type Shelf, shelve } from './kept.ts';
import { fitsMode } from './mix.ts';
import { PackCard } from './pack-card.tsx';
import { type Report, ReportNote } from './report.tsx';
import { t } from './text.ts';

const SAMPLE_IDS = ['suave-chaos-1', 'normal-lateness-1', 'spicy-gossip-1'];

export interface PackShelfProps {
  mode: Mode;
  /** Called when `chosenCases` may give something else. */
  onChange?(): void;
}

/** Loads, shows, chooses, exports and deletes the group's own cases. `chosenCases` gives the outcome. */
export function PackShelf({ mode, onChange }: PackShelfProps): JSX.Element {
  const [shelf, setShelf] = useState(keptShelf);
  const [report, setReport] = useState<Report>();
  const picker = useRef<HTMLInputElement>(null);
  const chosen = chosenEntries(shelf);
  const playable = new Set(chosen.filter((entry) => fitsMode(entry, mode)).map(({ text }) => text)).size;

  const change = (edit: (shelf: Shelf) => Shelf): Shelf => {
    const changed = changeShelf(edit);
    setShelf(changed);
    onChange?.();
    return changed;
  };
  const tell = (news: Report): void => {
    setReport(news);
    announce([news.heading, ...(news.lines ?? [])].join(' '));
  };
  const add = (name: string, entries: Pack['entries'], lines?: string[]): void => {
    const loaded = change((kept) => shelve(kept, name, entries)).packs[0]?.name ?? name;
    tell({ heading: t('loaded', { name: loaded, count: entries.length }), lines, loaded });
  };
  const load = async (file?: File): Promise<void> => {
    if (!file) return;
    const reading = await readPackFile(file);
    const lines = (reading.ok ? reading.notes : reading.mistakes).map((found) =>
      findingText(found, language),
    );
    if (reading.ok) add(file.name.replace(/(.)\.\w+$/, '$1'), reading.entries, lines);
    else tell({ heading: t('refused', { name: file.name }), lines, failed: true });
  };
  const replace = ({ name }: Pack, by: Pack[]): void => {
    change((kept) => ({ ...kept, packs: kept.packs.flatMap((pack) => (pack.name === name ? by : pack)) }));
  };
  const remove = (pack: Pack): void => {
    replace(pack, []);
    tell({ heading: t('deleted', { name: pack.name }), deleted: pack });
    picker.current?.focus();
  };
  const restore = ({ name, entries }: Pack): void => {
    add(name, entries);
    picker.current?.focus();
  };

  return (
    <details class="panel pack-shelf">
      <summary>
        {t('shelf')} {chosen.length > 0 && <small>{t('inPlay', { count: playable })}</small>}
      </summary>
      <p>{t('how')}</p>
      <div class="pack-actions">
        <label class="pack-picker">
          {t('load')}
          <input
            ref={picker}
            type="file"
            onChange={({ currentTarget }) => {
              void load(currentTarget.files?.[0]);
              // Otherwise choosing the same file again, once corrected, would be no change.
              currentTarget.value = '';
            }}
          />
        </label>
        <button type="button" onClick={downloadSample}>
          {t('sample')}
        </button>
      </div>
      {report && <ReportNote report={report} onUndo={restore} />}
      {shelf.packs.map((pack) => (
        <PackCard
          key={pack.name}
          pack={pack}
          mode={mode}
          fresh={pack.name === report?.loaded}
          onChoose={(wanted) => replace(pack, [{ ...pack, chosen: wanted }])}
          onDelete={() => remove(pack)}
        />
      ))}
      {chosen.length > 0 && (
        <label>
          <input
            type="checkbox"
            checked={shelf.mixed}
            onChange={({ currentTarget }) => change((kept) => ({ ...kept, mixed: currentTarget.checked }))}
          />
          {t('mix')}
        </label>
      )}
    </details>
  );
}

function downloadSample(): void {
  const texts = caseTexts(language);
  const entries = DECK.filter(({ id }) => SAMPLE_IDS.includes(id)).map(({ id, mode, category }) => ({
    text: texts.text(id),
    title: texts.title(id),
    mode,
    category: texts.category(category),
  }));
  downloadPack('tribunal', entries);
}
