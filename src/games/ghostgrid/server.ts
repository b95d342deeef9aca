// What Ghost Grid brings to the server: the check of a score's replay, the daily campaign and puzzle, and the duel.

import { words } from '../../generated/words/ghostgrid-summary.ts';
import type { GameServer, ReplayVerdict } from '../contract.ts';
import { campaignScore, dailyCampaign, makeChallenge, STAGES, type Stage } from './campaign/campaign.ts';
import { parseHeader, parseReplay, type ReplayFault } from './campaign/replay.ts';
import { POINTS } from './campaign/score.ts';
import { DUEL_RULES } from './duel/rules.ts';
import { ROUNDS_PER_LAYER } from './rules/game.ts';
import { MAPS } from './rules/maps.ts';
import { sum } from './rules/world.ts';

const REASONS: Record<Exclude<ReplayFault, 'unknownVersion'>, string> = {
  tooLong: 'the replay is too long',
  cutOff: 'the replay is cut off',
  damaged: 'the replay is damaged',
  illegalOrder: 'the replay holds an illegal order',
};

function check(replay: string): ReplayVerdict {
  const parsed = parseReplay(replay);
  if (parsed.ok) return { status: 'legal', score: campaignScore(parsed.campaign) };
  const { reason } = parsed;
  return reason === 'unknownVersion' ? { status: reason } : { status: 'false', reason: REASONS[reason] };
}

/**
 * The most that a stage can earn: a perfect game at hard, won as early as edges that span three layers would
 * allow.
 */
function bestScore({ map, side }: Stage): number {
  const n = MAPS[map].widths.length - 1;
  // Ghosts climb to layer n − 1 and take an exit. Sentinels start there, and meet them on the way.
  const earliest = side === 'ghosts' ? Math.ceil((n - 1) / 3) + 1 : Math.ceil((n - 1) / 6);
  const rounds = ROUNDS_PER_LAYER * n;
  return POINTS.loot + POINTS.result + Math.floor((POINTS.time * (rounds - earliest)) / rounds);
}

export const server: GameServer = {
  replays: {
    maxScore: sum(STAGES.map(bestScore)),
    check,
    challengeOf(replay) {
      const header = parseHeader(replay);
      return header.ok ? makeChallenge(header) : null;
    },
    dailyChallenge: (day) => makeChallenge(dailyCampaign(day)),
  },
  dailyPuzzle: { query: 'puzzle=today' },
  match: DUEL_RULES,
  words,
};
