// Data folders whose logs hold many matches, or as many posts. Each is made once, outside the checkout.
import { existsSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { load } from '../../../src/data/package.ts';
import { botAction, type Opponent } from '../../../src/games/ghostgrid/ai/opponent.ts';
import { opponents } from '../../../src/games/ghostgrid/ai/versions.ts';
import type { LocalGame } from '../../../src/games/ghostgrid/campaign/local-game.ts';
import { type DuelMove, duelState, gamesToPlay, turnMove } from '../../../src/games/ghostgrid/duel/duel.ts';
import type { MapName } from '../../../src/games/ghostgrid/rules/maps.ts';
import { makeContent, matchIdOf } from '../../../src/matches/messages.ts';
import { call } from '../../../src/ssb/calls.ts';
import { generateKeys, type Keys, readSecret } from '../../../src/ssb/client.ts';
import type { SsbServer } from '../../../src/ssb/embedded/server.ts';
import { peerFolder } from '../../../src/ssb/embedded/store.ts';
import { box } from '../../../src/ssb/private-messages.ts';
import { openPeer } from '../hall/log.ts';

/** A message of the user's (0) or of their friend's (1). */
type Written = [author: number, content: object | string];

const BATCH = 1000;

/** Signs the next message of a feed that starts empty. */
export function feedWriter(keys: Keys): (content: object | string) => object {
  const validate = load('ssb-validate');
  let feed: object | null = null;
  return (content) => {
    const message = validate.create(feed, keys, null, content, Date.now());
    feed = { id: validate.id(message), sequence: message.sequence, queue: [] };
    return message;
  };
}

export function moveContent(match: string, id: string, move: unknown): object {
  return makeContent({
    kind: 'update',
    match,
    id,
    update: { payload: { version: 1, move } },
    at: Date.now(),
  });
}

/** A duel's moves in an order in which they can be made, up to `most`. The two games keep pace with each other. */
export function playDuel(id: string, map: MapName, bot: Opponent, most: number): [number, DuelMove][] {
  const made: [number, DuelMove][] = [[0, { type: 'start', map }]];
  const log = { id, moves: [[{ type: 'start', map }], []] as DuelMove[][], left: [false, false] };
  for (let duel = duelState(log); !duel.result && made.length < most; duel = duelState(log, duel)) {
    const turnsIn = (index: number): number => duel.games[index]?.history.length ?? 0;
    const [[member = 0, index = 0] = []] = [0, 1]
      .flatMap((each) => gamesToPlay(duel, each).map((game) => [each, game]))
      .sort(([, one = 0], [, other = 0]) => turnsIn(one) - turnsIn(other));
    const { game, record } = duel.games[index] as LocalGame;
    const move = turnMove(duel, index, botAction(game, bot, record.seed));
    log.moves[member]?.push(move);
    made.push([member, move]);
  }
  return made;
}

/** A duel of this many moves on a large map. With `ends`, its last is a resignation. */
function duelMessages(members: string[], nonce: string, length: number, ends: boolean): Written[] {
  const id = matchIdOf(members[0] ?? '', nonce);
  const moves = playDuel(id, 'large', opponents.normal, length - Number(ends));
  if (ends) moves.push([1, { type: 'resign' }]);
  return [
    [0, box(makeContent({ kind: 'invite', nonce, game: 'ghostgrid', members, at: 1 }), members)],
    ...moves.map(([member, move], at): Written => [member, box(moveContent(id, `m${at}`, move), members)]),
  ];
}

async function cachedFolder(
  name: string,
  messagesOf: (members: string[]) => Iterable<Written>,
): Promise<string> {
  const dataDir = join(tmpdir(), 'oasis-games-bench', name);
  if (existsSync(join(dataDir, 'finished'))) return dataDir;
  console.error(`Writing a log of ${name}…`);
  rmSync(dataDir, { recursive: true, force: true });
  mkdirSync(dataDir, { recursive: true });
  const peer = await openPeer(dataDir);
  const server = (await peer.open()) as SsbServer;
  const keys = [readSecret(join(peerFolder(dataDir), 'secret')), generateKeys()];
  const [writers, members] = [keys.map(feedWriter), keys.map(({ id }) => id)];
  const add = ([author, content]: Written): Promise<unknown> =>
    call((cb) => server.add(writers[author]?.(content), cb));
  const adding = [0, 1].map((author) =>
    add([author, { type: 'contact', contact: members[1 - author], following: true }]),
  );
  for (const message of messagesOf(members))
    if (adding.push(add(message)) >= BATCH) await Promise.all(adding.splice(0));
  await Promise.all(adding);
  while (!server.since().sync) await sleep(100);
  await peer.close();
  writeFileSync(join(dataDir, 'finished'), '');
  return dataDir;
}

/** These many finished duels. */
export function logOfDuels(count: number, moves: number): Promise<string> {
  return cachedFolder(`${count}-duels-of-${moves}`, function* (members) {
    for (let at = 0; at < count; at++) yield* duelMessages(members, `n${at}`, moves, true);
  });
}

/** These many short duels, of which every other is still open. */
export function logOfList(count: number): Promise<string> {
  return cachedFolder(`${count}-short-duels`, function* (members) {
    for (let at = 0; at < count; at++) yield* duelMessages(members, `n${at}`, 4, at % 2 === 0);
  });
}

/** These many posts, and one finished duel to open. */
export function logOfPosts(count: number, moves: number): Promise<string> {
  return cachedFolder(`${count}-posts`, function* (members) {
    yield* duelMessages(members, 'n0', moves, true);
    for (let at = 0; at < count; at++)
      yield [at % 2, { type: 'post', text: 'A few words about the day. '.repeat(1 + (at % 15)) }];
  });
}

/** One open duel of 60 moves, in which the two have said this many lines by turns. */
export function logOfTalk(lines: number): Promise<string> {
  return cachedFolder(`${lines}-lines`, function* (members) {
    yield* duelMessages(members, 'n0', 60, false);
    const match = matchIdOf(members[0] ?? '', 'n0');
    for (let order = 0; order < lines; order++) {
      const line = { id: `l${order}`, text: 'A few words about that move. '.repeat(1 + (order % 5)), order };
      yield [order % 2, box(makeContent({ kind: 'say', match, ...line, at: Date.now() }), members)];
    }
  });
}
