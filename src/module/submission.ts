import { MAX_REPLAY_LENGTH, MAX_SCORE, type Submission } from '../hall/score.ts';
import type { Fields } from './body.ts';
import type { Catalog, Game } from './catalog.ts';
import { Refusal } from './refusal.ts';

export function parseSubmission(fields: Fields, catalog: Catalog): Submission {
  const [id, score, replay] = ['game', 'score', 'replay'].map((name) => {
    if (fields(name).length > 1) throw new Refusal(400, 'givenTwice');
    return fields(name)[0];
  });
  const game = typeof id === 'string' ? catalog.get(id) : undefined;
  if (!game) throw new Refusal(400, 'unknownGame');
  if (!game.scoring) throw new Refusal(400, 'notScoring');
  return { game: game.id, score: parseScore(score, game), replay: parseReplay(replay, game) };
}

function parseScore(given: unknown, game: Game): number {
  if (given === undefined || given === '') throw new Refusal(400, 'scoreEmpty');
  const isDecimal = typeof given === 'number' || (typeof given === 'string' && /^-?\d+(\.\d+)?$/.test(given));
  if (!isDecimal) throw new Refusal(400, 'scoreNotDecimal');
  if (String(given).startsWith('-')) throw new Refusal(400, 'scoreNegative');
  if (Number(given) > MAX_SCORE) throw new Refusal(400, 'scoreTooLarge');
  const score = Math.round(Number(given));
  if (score > (game.server.replays?.maxScore ?? MAX_SCORE)) throw new Refusal(400, 'scoreImpossible');
  return score;
}

function parseReplay(given: unknown, game: Game): string | undefined {
  if (given === undefined || given === null || given === '') return undefined;
  if (typeof given !== 'string') throw new Refusal(400, 'replayFalse');
  if (JSON.stringify(given).length - 2 > MAX_REPLAY_LENGTH) throw new Refusal(400, 'replayTooLong');
  if (!game.server.replays) throw new Refusal(400, 'replayUnwanted');
  return given;
}
