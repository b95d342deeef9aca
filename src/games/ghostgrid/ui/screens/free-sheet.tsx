import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { LEVELS } from '../../ai/levels.ts';
import type { Match, MatchSettings, Seat } from '../../campaign/match.ts';
import { MAP_NAMES } from '../../rules/maps.ts';
import { Button } from '../controls.tsx';
import { t } from '../text.ts';
import { Choice, readSeed, SeedField } from './fields.tsx';
import { ReplaceSheet, Sheet } from './sheet.tsx';

const SEATS: Seat[] = ['person', ...LEVELS];
const FIRST: MatchSettings = { seed: 0, map: 'small', ghosts: 'person', sentinels: 'easy' };

export function freeTitle({ map, seed }: MatchSettings): string {
  return t('free.title', { map: t(`map.${map}`), seed: `${seed}` });
}

interface FreeSheetProps {
  saved?: Match;
  onStart(settings: MatchSettings): void;
  onResume(): void;
  onExit(): void;
}

/** Sets up a free game. An unfinished one in which someone has played is replaced only after a question. */
export function FreeSheet({ saved, onStart, onResume, onExit }: FreeSheetProps): JSX.Element {
  const [settings, setSettings] = useState<MatchSettings>(saved?.record ?? FIRST);
  const [seedText, setSeedText] = useState('');
  const [asked, setAsked] = useState<MatchSettings>();
  const unfinished = saved && !saved.game.outcome;
  const start = (): void => {
    const seed = readSeed(seedText);
    if (seed !== null)
      (unfinished && saved.record.actions.length > 0 ? setAsked : onStart)({ ...settings, seed });
  };
  if (saved && asked) {
    const { round, rounds } = saved.game;
    return (
      <ReplaceSheet
        title={t('replace.game')}
        onReplace={() => onStart(asked)}
        onKeep={onResume}
        onExit={onExit}
      >
        <p>{freeTitle(saved.record)}</p>
        <p class="hint">{t('round', { round, rounds })}</p>
      </ReplaceSheet>
    );
  }
  return (
    <Sheet
      title={t('mode.free')}
      onExit={onExit}
      actions={
        <>
          {unfinished && <Button label={t('continue')} onClick={onResume} />}
          <Button primary label={t('free.start')} onClick={start} />
        </>
      }
    >
      <p class="hint">{t('free.hint')}</p>
      {(['ghosts', 'sentinels'] as const).map((side) => (
        <Choice
          key={side}
          label={t(`side.${side}`)}
          options={SEATS}
          value={settings[side]}
          nameOf={(seat) => t(`seat.${seat}`)}
          onChange={(seat) => setSettings({ ...settings, [side]: seat })}
        />
      ))}
      <Choice
        label={t('map')}
        options={MAP_NAMES}
        value={settings.map}
        nameOf={(map) => t(`map.${map}`)}
        onChange={(map) => setSettings({ ...settings, map })}
      />
      <SeedField text={seedText} onChange={setSeedText} />
    </Sheet>
  );
}
