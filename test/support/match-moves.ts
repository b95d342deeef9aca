// Plays a duel or a trial through a module's routes, from the view alone, as a page does.
import { expect } from 'vitest';
import { createRandom, type Random } from '../../src/games/kit/random.ts';
import { OPEN, randomMoves } from '../games/tribunal/trial/play.ts';
import { type Friend, meet } from './network.ts';

export const START = { type: 'start', map: 'small' };
export const RESIGN = { type: 'resign' };
export { OPEN };

/** Legal moves for what waits in a view: a visit of a trial, or one turn of a duel. */
export function dueMoves({ view, isMyTurn }, random: Random) {
  if (!isMyTurn) return [];
  if ('phase' in view) return randomMoves(view, random);
  if (!view.map) return [START];
  const game = random.pick(view.due);
  const { view: seen, autopilot } = view.games[game];
  return [{ type: 'turn', game, round: seen.round, action: autopilot }];
}

export async function move(player, match: string, ...moves: unknown[]) {
  for (const each of moves) expect((await player.move(match, each)).status).toBe(200);
}

/** Gives the moves that were made. */
export async function playDue(player, match: string, random = createRandom(player.id)) {
  const moves = dueMoves(await player.view(match), random);
  await move(player, match, ...moves);
  return moves;
}

/**
 * Everyone accuses the last member of all three cases. Only the creator bets on that. Gives the denial that ends the
 * trial. It takes four friends, or a bot's vote may make a tie.
 */
export async function accuseLast(friends: Friend[], id: string, ...cases: object[]) {
  const accused = String(friends.length - 1);
  const open = { ...OPEN, cases: 3, heard: (await friends[0].view(id)).view.heard.builtIn };
  await move(friends[0], id, ...cases.map((own) => ({ type: 'case', ...own })), open);
  meet(...friends);
  for (const [member, friend] of friends.entries()) {
    const vote = { accused: [`${member}` === accused ? '0' : accused], prediction: member ? '0' : accused };
    const answers = [0, 1, 2].map((index) => ({ case: index, ...vote, evidence: [] }));
    await move(friend, id, { type: 'caseVoting', answers });
  }
  meet(...friends);
  const { view } = await friends.at(-1).view(id);
  const answers = view.cases.map(({ charge }) => ({ ...charge, defense: 'deny' }));
  return { type: 'defense', answers };
}

export async function convictLast(friends: Friend[], id: string, ...cases: object[]) {
  await move(friends.at(-1), id, await accuseLast(friends, id, ...cases));
  meet(...friends);
}
