import { createHash } from 'node:crypto';
import * as v from 'valibot';
import type { Challenge, ReplayRules } from '../games/contract.ts';
import { extra, type Message } from '../ssb/message.ts';

export const MAX_SCORE = 9_999_999;

/** What a signed message leaves for a replay, in UTF-16 units of its JSON. */
export const MAX_REPLAY_LENGTH = 7700;

/** The games whose scores count, each with its replay rules if it has any. Any other's are not kept. It may grow. */
export type ScoringGames = ReadonlyMap<string, ReplayRules | undefined>;

/** The content of a `gameScore` message. */
export interface Submission {
  game: string;
  score: number;
  replay?: string;
}

export const ScoreContent: v.GenericSchema<unknown, Submission> = v.object({
  type: v.literal('gameScore'),
  game: v.string(),
  score: v.pipe(v.number(), v.minValue(0), v.maxValue(MAX_SCORE)),
  replay: extra(v.string()),
});

export const Tombstone = v.object({ target: v.string() });

/** A `gameScore` message that counts. It holds a digest of its replay, never the replay. */
export interface Score {
  key: string;
  author: string;
  sequence: number;
  game: string;
  score: number;
  /** When its author says that it was made. Infinity when that date is impossible. */
  claimed: number;
  /** When it reached this peer. */
  arrived: number;
  replayDigest: string | null;
  challenge: Challenge | null;
}

export function makeScoreContent({ game, score, replay }: Submission): object {
  return { type: 'gameScore', game, score, ...(replay !== undefined && { replay }) };
}

export function parseScore(message: Message<Submission>, games: ScoringGames): Score | null {
  const { key, author, sequence, claimed, arrived } = message;
  const { game, score, replay } = message.content;
  if (message.isPrivate || !games.has(game)) return null;
  const rules = games.get(game);
  const rounded = Math.abs(Math.round(score));
  if (rules && rounded > rules.maxScore) return null;

  const hasReplay = rules && replay;
  return {
    key,
    author,
    sequence,
    game,
    score: rounded,
    claimed: claimed > 0 ? claimed : Number.POSITIVE_INFINITY,
    arrived,
    replayDigest: hasReplay ? digestOf(game, replay) : null,
    challenge: hasReplay ? rules.challengeOf(replay) : null,
  };
}

export function digestOf(game: string, replay: string): string {
  return createHash('sha256').update(`${game}\n${replay}`).digest().toString('base64url', 0, 18);
}

/** The time to show: the claimed one, unless that is impossible or still to come. */
export function timeOf({ claimed, arrived }: Score, now: number): number {
  return Math.floor(claimed <= now ? claimed : arrived);
}
