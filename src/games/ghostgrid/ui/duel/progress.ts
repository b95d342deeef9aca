// How a duel stands for one member: which screen comes next, and each state in words.

import { type DuelMove, type DuelResult, MEMBERS, sideOf } from '../../duel/duel.ts';
import type { DuelView } from '../../duel/view.ts';
import type { View } from '../../rules/views.ts';
import { sum } from '../../rules/world.ts';
import { t } from '../text.ts';
import { duelText } from './text.ts';

/** A duel, as the member at this page sees it. */
export interface PlayerDuel extends DuelView {
  id: string;
  me: number;
  /** The other member's name. */
  friend: string;
  /** The games in which the member's turn is played, and has not been sent. */
  unsent: number[];
}

/** The games whose present turn one of these moves plays. A resignation ends them all. */
export function playedIn(moves: readonly DuelMove[], { due, games }: DuelView): number[] {
  const plays = (move: DuelMove, index: number): boolean => {
    if (move.type !== 'turn') return move.type === 'resign';
    const { round, phase } = games[index]?.view ?? {};
    return move.game === index && move.round === round && move.action.type === phase;
  };
  return due.filter((index) => moves.some((move) => plays(move, index)));
}

/** `turn` gives orders in a game. `board` only looks at it, or reviews it once it is over. */
export type Place = { screen: 'turn' | 'board'; index: number } | { screen: 'overview' };

/** What the player should see next: an ending that they have missed, then a turn. Undefined if there is neither. */
export function nextPlace(duel: PlayerDuel, seenEndings: number[]): Place | undefined {
  const ended = MEMBERS.find((index) => duel.games[index]?.view.outcome && !seenEndings.includes(index));
  if (ended !== undefined) return { screen: 'board', index: ended };
  const [index] = duel.due;
  return index === undefined ? undefined : { screen: 'turn', index };
}

export function isMyTurnIn(duel: PlayerDuel, index: number): boolean {
  return duel.due.includes(index);
}

export function placeOfGame(duel: PlayerDuel, index: number): Place {
  return { screen: isMyTurnIn(duel, index) ? 'turn' : 'board', index };
}

/** The two games' numbers, with the one where the player has the Ghosts first. */
export function gameOrder({ me }: PlayerDuel): number[] {
  return [me, 1 - me];
}

export function gameTitle({ me }: PlayerDuel, index: number): string {
  return duelText(`title.${sideOf(me, index)}`);
}

/** Whose turn it is in one game, or the points that the player won in it. */
export function gameStatus(duel: PlayerDuel, index: number): string {
  const score = duel.games[index]?.scores[duel.me];
  if (score) return t('points', { count: score.total });
  if (duel.result) return duelText('status.unfinished');
  if (duel.unsent.includes(index)) return duelText('status.unsent');
  return duelText(isMyTurnIn(duel, index) ? 'status.yours' : 'status.theirs');
}

/** Whom the player waits for. With a move unsent, that is not the friend. */
export function waitingText({ unsent, friend }: PlayerDuel): string {
  return unsent.length > 0 ? duelText('status.unsent') : duelText('waiting', { name: friend });
}

export function roundText({ round, rounds }: View): string {
  return t('round', { round, rounds });
}

/** A member's points from the games that are over. */
export function totalOf({ games }: PlayerDuel, member: number): number {
  return sum(games.map(({ scores }) => scores[member]?.total ?? 0));
}

export function resultHeadline({ me, friend }: PlayerDuel, { winner, reason }: DuelResult): string {
  if (winner === null) return duelText(reason === 'points' ? 'result.draw' : 'result.none');
  return winner === me ? duelText('result.won') : duelText('result.lost', { name: friend });
}

export function resultReason({ me, friend, isClaimed }: PlayerDuel, { winner, reason }: DuelResult): string {
  if (reason !== 'resigned') return duelText(`reason.${reason}`);
  if (isClaimed) return duelText(winner === me ? 'reason.theirTime' : 'reason.yourTime', { name: friend });
  return winner === me ? duelText('reason.theyResigned', { name: friend }) : duelText('reason.youResigned');
}
