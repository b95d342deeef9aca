// The duel as a match: the rules that the peer runs, and by which it checks a move.

import * as v from 'valibot';
import {
  type Checked,
  type Ending,
  type MatchRules,
  refuseMove,
  type Summary,
} from '../../kit/match-rules.ts';
import { act } from '../rules/turn.ts';
import {
  DUEL_VERSION,
  type DuelMove,
  DuelMoveSchema,
  type DuelState,
  duelState,
  gamesToPlay,
  hasMoved,
  MEMBERS,
} from './duel.ts';
import { type DuelView, duelView } from './view.ts';

export const DUEL_RULES: MatchRules<DuelState, DuelMove, DuelView> = {
  version: DUEL_VERSION,
  move: DuelMoveSchema,
  state: duelState,
  waitingFor,
  winners: ({ result }) => result && MEMBERS.filter((member) => member === result.winner),
  view: (duel, member, { outOfTime }) => duelView(duel, member, outOfTime),
  check,
  summary,
  ending,
};

function waitingFor(duel: DuelState): number[] {
  if (!duel.result && duel.games.length === 0) return [0];
  return MEMBERS.filter((member) => gamesToPlay(duel, member).length > 0);
}

function check(duel: DuelState, member: number, intent: unknown): Checked<DuelMove> {
  const read = v.safeParse(DuelMoveSchema, intent);
  if (!read.success) return refuseMove('illegal');
  const move = read.output;
  if (duel.result) return refuseMove('ended');
  if (move.type === 'start' && (member !== 0 || duel.games.length > 0)) return refuseMove('notYourTurn');
  if (move.type !== 'turn') return { ok: true, move };
  const game = duel.games[move.game]?.game;
  const isAwaited = gamesToPlay(duel, member).includes(move.game) && game?.round === move.round;
  if (!isAwaited || move.action.type !== game.phase) return refuseMove('notYourTurn');
  return act(game, move.action).ok ? { ok: true, move } : refuseMove('illegal');
}

function summary({ games }: DuelState): Summary | null {
  const [first] = games;
  if (!first) return null;
  const running = games.filter(({ game }) => !game.outcome).map(({ game }) => game.round);
  const round = running.length > 0 ? Math.min(...running) : Math.max(...games.map(({ game }) => game.round));
  return { key: `summary.${first.record.map}`, values: { round, rounds: first.game.rounds } };
}

function ending({ games, result, quitters }: DuelState): Ending | null {
  if (result?.reason !== 'calledOff' && result?.reason !== 'abandoned') return null;
  if (hasMoved(games, 1)) return { name: 'calledOff' };
  return { name: quitters.includes(0) ? 'withdrawn' : 'declined' };
}
