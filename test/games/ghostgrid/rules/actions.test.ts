import { describe, expect, test } from 'vitest';
import { createGame, layerOf, openLinks, sentinelsView } from '../../../../src/games/ghostgrid/index.ts';
import { ghosts, play, position, sentinels, WORLD } from '../positions.ts';

const onNode3 = (...shares: number[]) => shares.map((loot) => ({ node: 3, loot }));
const enter = (agent: number) => ({ agent, to: 3 });

describe('set-up', () => {
  test('the split makes k Ghosts on one node of layer 0, and 3k Sentinels on one of layer n − 1', () => {
    const game = play(createGame({ seed: 3, map: 'medium' }), { type: 'split', shares: [60, 0, 40] });
    const [{ node: start }] = game.ghosts;
    const [{ node: post }] = game.sentinels;
    const full = game.baseEnergy * 20;
    expect([layerOf(game.world, start), layerOf(game.world, post)]).toEqual([0, 7]);
    expect(game.ghosts).toMatchObject(
      [60, 0, 40].map((loot, id) => ({ id, node: start, loot, energy: full })),
    );
    expect(game.sentinels).toMatchObject(Array(9).fill({ node: post, loot: 0, energy: 3 * full }));
    expect(game).toMatchObject({ phase: 'ghosts', round: 1, rounds: 40, k: 3 });
  });

  test.each([
    ['100 loot', { ghosts: [{ node: 0, loot: 99 }] }],
    ['1 to 10 Ghosts', { ghosts: [] }],
    ['below layer n', { sentinels: [{ node: 5 }] }],
    ['below layer n', { caches: [{ node: 9, loot: 0 }] }],
    ['numbered from 0', { world: { ...WORLD, nodes: WORLD.nodes.slice(1) } }],
    ['a way to layer n', { world: { ...WORLD, edges: [] } }],
    ['a round to play', { round: 16 }],
  ])('a hand-made position is refused without %s', (need, changes) => {
    expect(() => position(changes)).toThrow(need);
  });
});

describe('a Ghost', () => {
  test('pays the distance of an edge, down to its last energy', () => {
    const game = play(position({ ghosts: [{ node: 0, loot: 100, energy: 6 }] }), ghosts({ agent: 0, to: 2 }));
    expect(game.ghosts[0]).toMatchObject({ node: 2, energy: 0 });
  });

  test.each([
    [0, 10],
    [9.75, 200],
    [10, 200],
  ])('that stays with %d energy regains 5%% of E, up to E', (energy, twentieths) => {
    const game = play(position({ ghosts: [{ node: 0, loot: 100, energy }] }), ghosts());
    expect(game.ghosts[0].energy).toBe(twentieths);
  });

  test('is trapped until it has rested enough for an edge', () => {
    const game = position({ ghosts: [{ node: 0, loot: 100, energy: 1.5 }] });
    expect(openLinks(WORLD, 'ghosts', game.ghosts[0])).toEqual([]);
    expect(openLinks(WORLD, 'ghosts', play(game, ghosts()).ghosts[0])).toEqual([{ to: 1, distance: 2 }]);
  });

  test('drops before it moves, for nothing', () => {
    const game = play(position(), ghosts({ agent: 0, drop: 30, to: 1 }));
    expect(game.loot).toEqual([30, 0, 0, 0, 0, 0]);
    expect(game.ghosts[0]).toMatchObject({ loot: 70, energy: 160 });
  });

  test("takes what an earlier Ghost has just dropped, whatever the orders' sequence", () => {
    const game = play(
      position({ ghosts: onNode3(100, 0) }),
      ghosts({ agent: 1, take: 25 }, { agent: 0, drop: 40 }),
    );
    expect([...game.ghosts.map(({ loot }) => loot), game.loot[3]]).toEqual([60, 25, 15]);
    expect(game.ghosts[1].carried).toBe(true);
  });

  test('delivers all that it carries on entering layer n, and leaves the board', () => {
    const game = play(position({ ghosts: onNode3(30, 70) }), ghosts({ agent: 0, to: 5 }));
    expect(game.totals.delivered).toBe(30);
    expect(game.ghosts[0]).toMatchObject({ status: 'delivered', loot: 0 });
  });

  test('shares a node with a standing Sentinel, and is neither captured nor noticed', () => {
    const start = position({ ghosts: onNode3(100) });
    const game = play(start, ghosts({ agent: 0, to: 4 }), sentinels({ agent: 0, take: true }));
    expect(game.ghosts[0]).toMatchObject({ status: 'active', node: 4, loot: 100 });
    expect(sentinelsView(game).log.flatMap(({ events }) => events)).toEqual([]);
  });
});

describe('a Sentinel', () => {
  const chase = (changes) =>
    position({ phase: 'sentinels', sentinels: [{ node: 4 }, { node: 4 }], ...changes });

  test.each([
    ['the one with least', [50, 20, 30], 1],
    ['the lowest-numbered of equals', [40, 30, 30], 1],
    ['no Ghost without loot', [0, 50, 50], 1],
    ['one with 50, and is not converted', [50, 50], 0],
  ])('on entering captures %s', (_, shares, prey) => {
    const game = play(chase({ ghosts: onNode3(...shares) }), sentinels(enter(0)));
    expect(game.ghosts.filter(({ status }) => status === 'captured').map(({ id }) => id)).toEqual([prey]);
    expect(game.sentinels[0]).toMatchObject({ status: 'stopped', loot: shares[prey] });
    expect(game.totals).toEqual({ delivered: 0, recovered: shares[prey], lost: 0 });
  });

  test('captures in the order of the agents, not of the list', () => {
    const game = play(chase({ ghosts: onNode3(1, 2, 97) }), sentinels(enter(1), enter(0)));
    expect(game.sentinels.map(({ loot }) => loot)).toEqual([1, 2]);
  });

  test('learns of a Ghost without loot, and stays free', () => {
    const game = play(chase({ ghosts: [...onNode3(0), { node: 0, loot: 100 }] }), sentinels(enter(0)));
    expect(game.sentinels[0].status).toBe('active');
    expect(game.turns[0].sentinels.events).toContainEqual({
      type: 'found',
      sentinel: 0,
      node: 3,
      carriers: 0,
      empty: 1,
    });
  });

  test('that captures more than 50 loses 50 and becomes the last Ghost, with no energy and no memory', () => {
    const game = play(chase({ ghosts: [...onNode3(51), { node: 0, loot: 49 }] }), sentinels(enter(0)));
    expect(game.totals).toEqual({ delivered: 0, recovered: 0, lost: 50 });
    expect(game.sentinels[0].status).toBe('converted');
    expect(game.ghosts[2]).toMatchObject({ id: 2, node: 3, loot: 1, energy: 0, status: 'active' });
    expect(game.ghostMemories[2].visited).toEqual([false, false, false, true, false, false]);
  });

  test('that was converted can be captured from the next round on', () => {
    const start = chase({ ghosts: onNode3(100), sentinels: Array(3).fill({ node: 4 }) });
    const converted = play(start, sentinels(enter(0), enter(1)));
    expect(converted.ghosts[1].status).toBe('active');
    const game = play(converted, ghosts(), sentinels(enter(2)));
    expect(game.totals).toEqual({ delivered: 0, recovered: 50, lost: 50 });
    expect(game.outcome).toMatchObject({ captures: 2, carriers: 2, rewards: { ghost: 0, sentinels: 100 } });
  });

  test.each([
    ['takes all the loot on its node if it said that it would', { to: 3, take: true }, 'stopped', 0],
    ['otherwise leaves it', { to: 3 }, 'active', 80],
    ['is not stopped by an order to take from a bare node', { to: 2, take: true }, 'active', 80],
  ])('%s', (_, order, status, left) => {
    const start = chase({ ghosts: [{ node: 0, loot: 20 }], caches: [{ node: 3, loot: 80 }] });
    const game = play(start, sentinels({ agent: 0, ...order }));
    expect([game.sentinels[0].status, game.loot[3], game.totals.recovered]).toEqual([
      status,
      left,
      80 - left,
    ]);
  });

  test('that captures takes nothing', () => {
    const start = chase({ ghosts: onNode3(10, 10), caches: [{ node: 3, loot: 80 }] });
    expect(play(start, sentinels({ ...enter(0), take: true })).loot[3]).toBe(80);
  });

  test('marks the node that it moved to, with the round', () => {
    const game = play(chase({ round: 7 }), sentinels({ ...enter(0), mark: true }));
    expect(sentinelsView(game).marks).toEqual([null, null, null, 7, null, null]);
  });

  test('regains 5% of 3E beside another, even on arriving, and never above 3E', () => {
    const start = chase({ sentinels: [{ node: 4, energy: 10 }, { node: 3 }, { node: 2, energy: 10 }] });
    const game = play(start, sentinels(enter(0)));
    expect(game.sentinels.map(({ energy }) => energy / 20)).toEqual([9.5, 30, 10]);
  });

  test.each([
    ['a stopped one', [10, 90], 9.5],
    ['no converted one', [100], 8],
  ])('recharges beside %s', (_, shares, energy) => {
    const start = chase({ ghosts: onNode3(...shares), sentinels: [{ node: 4 }, { node: 3, energy: 8 }] });
    expect(play(start, sentinels(enter(0))).sentinels[1].energy / 20).toBe(energy);
  });
});
