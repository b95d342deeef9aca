// A move's delay, from the call in one Chromium page until the friend's page has drawn it, where matches cost the most.
import type { Browser, Frame } from 'playwright-core';
import { randomOpponent } from '../../../src/games/ghostgrid/ai/baselines.ts';
import type { Opponent } from '../../../src/games/ghostgrid/ai/opponent.ts';
import { MAX_CASES, VOTES_PER_MOVE } from '../../../src/games/tribunal/trial/moves.ts';
import { makeContent, matchIdOf } from '../../../src/matches/messages.ts';
import { box } from '../../../src/ssb/private-messages.ts';
import { moveContent, playDuel } from './logs.ts';
import { reportDelays, startTwoPeers, timeUpdate } from './two-peers.ts';

const SAMPLES = 40;

/** A match's moves, each with its member. The last `timed` are made in the pages, by members 0 and 1. */
interface Script {
  game: string;
  people: number;
  timed: number;
  movesOf(id: string): [member: number, move: unknown][];
}

/** Ten Ghosts that never move, and 30 Sentinels that wander and take nothing, make the longest duel that there is. */
const idler: Opponent = {
  split: () => Array(10).fill(10),
  ghost: ({ self }) => ({ agent: self.id }),
  sentinels: (view, seed) =>
    randomOpponent.sentinels(view, seed).map((order) => ({
      ...order,
      to: view.nodes[order.to ?? 0]?.layer ? order.to : undefined,
    })),
};

const LARGE_DUEL: Script = {
  game: 'ghostgrid',
  people: 2,
  timed: 4,
  movesOf: (id) => playDuel(id, 'large', idler, Infinity),
};

/** Every ballot has its two longest lines. The last one ends the accusations. */
const TRIAL_OF_SEVEN: Script = {
  game: 'tribunal',
  people: 7,
  timed: 1,
  movesOf: () => [
    [0, { type: 'open', mode: 'normal', cases: MAX_CASES, heard: [] }],
    ...[6, 5, 4, 3, 2, 1, 0].flatMap((member) => {
      const accused = ['1', '2', '3'].filter((id) => id !== String(member)).slice(0, 2);
      const evidence = accused.map((about) => ({ about, line: { text: `${member}`.repeat(100) } }));
      return [0, VOTES_PER_MOVE].map((first): [number, unknown] => [
        member,
        {
          type: 'caseVoting',
          answers: [0, 1, 2].map((index) => ({ case: first + index, accused, prediction: '1', evidence })),
        },
      ]);
    }),
  ],
};

export async function moveDelays(browser: Browser): Promise<void> {
  const peers = await startTwoPeers(browser);
  const { ids, publish } = peers;
  const open = async (member: number, game: string, id: string, updates: number): Promise<Frame> => {
    await peers.untilHas(member, id, updates);
    const frame = await peers.open(member, game, id);
    await frame.waitForSelector('#game > * > *');
    return frame;
  };

  for (const [name, { game, people, timed, movesOf }] of [
    ['the last round of a large duel', LARGE_DUEL],
    ['a trial of seven', TRIAL_OF_SEVEN],
  ] as const) {
    const [delays, bare]: [number[], number[]] = [[], []];
    const members = ids.slice(0, people);
    while (delays.length < SAMPLES) {
      const nonce = `${game}${delays.length}`;
      const id = matchIdOf(ids[0] ?? '', nonce);
      const moves = movesOf(id);
      await publish(0, box(makeContent({ kind: 'invite', nonce, game, members, at: 1 }), members));
      for (const [at, [member, move]] of moves.slice(0, -timed).entries())
        await publish(member, box(moveContent(id, `m${at}`, move), members));
      const frames = await Promise.all([0, 1].map((member) => open(member, game, id, moves.length - timed)));
      for (const [member, move] of moves.slice(-timed)) {
        bare.push(await peers.timeBareMessage(members));
        const [from, to] = [frames[member], frames[1 - member]] as [Frame, Frame];
        delays.push(await timeUpdate(from, to, { payload: { version: 1, move } }));
      }
    }
    reportDelays(`A move in ${name}`, delays, bare);
  }
  await peers.close();
}
