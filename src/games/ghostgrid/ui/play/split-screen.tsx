import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { MAX_GHOSTS, SENTINELS_PER_GHOST, TOTAL_LOOT } from '../../rules/game.ts';
import type { Action, Refusal } from '../../rules/orders.ts';
import { sum } from '../../rules/world.ts';
import { Button, IconButton } from '../controls.tsx';
import { Figure } from '../figures.tsx';
import type { Referee } from '../orders/referee.ts';
import { Choice } from '../screens/fields.tsx';
import { Sheet } from '../screens/sheet.tsx';
import { t } from '../text.ts';
import { refusalText } from './desk-words.ts';

const PRESETS = {
  pair: [50, 50],
  solo: [100],
  scouts: [50, 50, 0],
  pack: evenShares(4),
  convoy: [91, 1, 1, 1, 1, 1, 1, 1, 1, 1],
};
type Preset = keyof typeof PRESETS;
const NAMES = Object.keys(PRESETS) as Preset[];

function evenShares(count: number): number[] {
  return Array.from({ length: count }, (_, index) => Math.floor((TOTAL_LOOT + index) / count));
}

interface SplitScreenProps {
  title: string;
  referee: Referee;
  onSend(action: Action): void;
  onExit(): void;
}

export function SplitScreen({ title, referee, onSend, onExit }: SplitScreenProps): JSX.Element {
  const [shares, setShares] = useState(PRESETS.pair);
  const [refusal, setRefusal] = useState<Refusal>();
  const preset = NAMES.find((name) => `${PRESETS[name]}` === `${shares}`);
  const count = shares.length;
  const change = (next: number[]): void => {
    setShares(next);
    setRefusal(undefined);
  };
  const start = (): void => {
    const action: Action = { type: 'split', shares };
    const objection = referee.objection(action);
    setRefusal(objection);
    if (!objection) onSend(action);
  };
  return (
    <Sheet
      title={t('split.title')}
      onExit={onExit}
      actions={
        <>
          <p class="refusal" role="alert">
            {refusal && `${refusalText(refusal)} ${t('split.sum', { amount: sum(shares) })}`}
          </p>
          <Button primary label={t('split.start')} onClick={start} />
        </>
      }
    >
      <p>
        <b>{title}.</b> {t('split.intro')}
      </p>
      <Choice
        label={t('split.presets')}
        options={NAMES}
        value={preset as Preset}
        nameOf={(name) => t(`split.name.${name}`)}
        onChange={(name) => change(PRESETS[name])}
      />
      <p class="hint">{t(`split.hint.${preset ?? 'own'}`)}</p>
      <div class="shares">
        {shares.map((share, index) => (
          <label key={index}>
            <Figure of="ghosts" />
            <input
              type="number"
              min="0"
              max={TOTAL_LOOT}
              aria-label={t('split.share', { number: index + 1 })}
              value={share}
              onChange={(event) =>
                change(shares.map((old, at) => (at === index ? Number(event.currentTarget.value) : old)))
              }
            />
          </label>
        ))}
      </div>
      <div class="odds">
        <IconButton
          icon="fewer"
          label={t('fewer')}
          off={count === 1}
          onClick={() => change(evenShares(count - 1))}
        />
        <p aria-live="polite">{t('split.odds', { count, sentinels: count * SENTINELS_PER_GHOST })}</p>
        <IconButton
          icon="more"
          label={t('more')}
          off={count === MAX_GHOSTS}
          onClick={() => change(evenShares(count + 1))}
        />
      </div>
      <div class="army">
        {Array.from({ length: count * SENTINELS_PER_GHOST }, (_, index) => (
          <Figure key={index} of="sentinels" />
        ))}
      </div>
      <p class="hint">{t('rules.win')}</p>
    </Sheet>
  );
}
