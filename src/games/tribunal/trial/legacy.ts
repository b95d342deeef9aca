// What a finished trial adds to its group's table, and what the group's next trial takes from there.

import type { Legacy, Title as WonTitle } from '../../kit/match-rules.ts';
import { botOf } from '../bots/characters.ts';
import { MAX_HEARD_CASES } from '../packs/mix.ts';
import { DECK } from '../rules/cases.ts';
import { struckTexts } from './lines.ts';
import { MAX_HEARD, TITLES_CARRIED, type Title } from './moves.ts';
import type { Trial } from './trial.ts';

export function legacyOf(trial: Trial): Legacy {
  const struck = struckTexts(trial);
  return {
    titles: trial.cases.flatMap(({ id, own, room }): WonTitle[] => {
      const convicted = room.currentRound?.finalAccused;
      if (!convicted || botOf(convicted) || (own && struck.includes(own.title))) return [];
      return [{ member: Number(convicted), ...(own ? { text: own.title, by: trial.opener } : { key: id }) }];
    }),
    played: trial.cases.flatMap(({ id, own, packCaseId }) => (own ? (packCaseId ?? []) : id)),
  };
}

/**
 * Each member's titles from earlier trials, oldest first: those that the opener brought, or until then their last in the
 * table. None has the words of someone whom the viewer blocks, whoever brought it.
 */
export function titlesBrought(
  { phase, titles, opener }: Trial,
  blocked: readonly number[],
  earlier: () => readonly Legacy[],
): Title[][] {
  if (phase !== 'setUp' && blocked.length === 0) return titles;
  const won = earlier().flatMap((legacy) => legacy.titles);
  const hidden = new Set(
    won.flatMap((title) => ('by' in title && blocked.includes(title.by) ? title.text : [])),
  );
  const lastOf = (member: number): Title[] =>
    won
      .filter((title) => title.member === member)
      .slice(-TITLES_CARRIED)
      .map((title) => ('key' in title ? { caseId: title.key } : { text: title.text }));
  return titles.map((brought, member) =>
    (phase === 'setUp' ? lastOf(member) : brought).filter(
      (title) => 'caseId' in title || !(blocked.includes(opener) || hidden.has(title.text)),
    ),
  );
}

/** The ids of the cases that the group has played lately, oldest first. */
export interface Heard {
  builtIn: string[];
  fromPacks: string[];
}

export function heardIn(earlier: readonly Legacy[]): Heard {
  const played = earlier.flatMap((legacy) => legacy.played);
  const builtIn = new Set(DECK.map(({ id }) => id));
  return {
    builtIn: played.filter((id) => builtIn.has(id)).slice(-MAX_HEARD),
    fromPacks: played.filter((id) => !builtIn.has(id)).slice(-MAX_HEARD_CASES),
  };
}
