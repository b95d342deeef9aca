// What a finished trial adds to its group's table, and what the group's next trial takes from there.

import type { Legacy, Title as WonTitle } from '../../kit/match-rules.ts';
import { botOf } from '../bots/characters.ts';

import { struckTexts } from './lines.ts';
import type { Trial } from './trial.ts';

export function legacyOf(trial: Trial): Legacy {
  const struck = struckTexts(trial);
  return {
    titles: trial.cases.flatMap(({ id, own, room }): WonTitle[] => {
      const convicted = room.currentRound?.finalAccused;
      if (!convicted || botOf(convicted) || (own && struck.includes(own.title))) return [];
      return [{ member: Number(convicted), ...(own ? { text: own.title, by: trial.opener } : { key: id }) }];
    }),
    played: trial.cases.flatMap(({ id, own }) => (own ? [] : id)),
  };
}
