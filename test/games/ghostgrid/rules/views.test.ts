import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import {
  createGame,
  decide,
  type Game,
  ghostsView,
  ghostView,
  isActive,
  linksFrom,
  openLinks,
  randomOpponent,
  sentinelsView,
} from '../../../../src/games/ghostgrid/index.ts';
import { anyBoard, anySetting, erratic, ghosts, play, position, sentinels, statesOf } from '../positions.ts';

const edgesOf = (view): string[] => view.edges.map(({ a, b }) => `${a}-${b}`);

describe('a Ghost', () => {
  test('knows the edges of the nodes that it has stood on', () => {
    expect(edgesOf(ghostView(position(), 0))).toEqual(['0-1', '0-2']);
    expect(edgesOf(ghostView(play(position(), ghosts({ agent: 0, to: 1 })), 0))).toEqual([
      '0-1',
      '0-2',
      '1-2',
      '1-3',
    ]);
  });

  test.each([
    ['along an edge of 5', 1, 3, { round: 1, loot: 40, sentinels: 2 }],
    ['on its own node', 3, 3, { round: 1, loot: 40, sentinels: 2 }],
    ['nothing along an edge of 6', 0, 2, null],
    ['nothing two edges away', 2, 3, null],
  ])('sees loot and Sentinels %s', (_, from, node, sighting) => {
    const game = position({
      ghosts: [{ node: from, loot: 60 }],
      caches: [{ node, loot: 40 }],
      sentinels: [{ node }, { node }],
    });
    expect(ghostView(game, 0).sightings[node]).toEqual(sighting && expect.objectContaining(sighting));
  });

  test('remembers where it left loot, and tells another only on sharing a node', () => {
    const start = position({
      ghosts: [
        { node: 0, loot: 100 },
        { node: 4, loot: 0 },
      ],
    });
    const apart = play(start, ghosts({ agent: 0, drop: 30, to: 2 }), sentinels());
    expect(ghostView(apart, 0).sightings[0]).toMatchObject({ round: 1, loot: 30 });
    expect(ghostView(apart, 1)).toMatchObject({ party: [{ id: 1 }], sightings: { 0: null } });
    expect(ghostsView(apart).sightings[0]).toMatchObject({ loot: 30 });
    const together = play(apart, ghosts({ agent: 1, to: 2 }), sentinels());
    expect(ghostView(together, 1)).toMatchObject({
      party: [{ id: 0 }, { id: 1 }],
      sightings: { 0: { loot: 30 } },
    });
  });

  test('has no view once it has left the board', () => {
    expect(() => ghostView(position(), 1)).toThrow('Ghost 1 is not on the board');
  });
});

test('each side perceives its own part of a turn, and of the rest only captures and totals', () => {
  const start = position({ ghosts: [10, 20, 70].map((loot) => ({ node: 3, loot })) });
  const game = play(start, ghosts({ agent: 0, drop: 4, to: 5 }), sentinels({ agent: 0, to: 3 }));
  const types = (view) => view.log.map(({ events }) => events.map(({ type }) => type).join(' '));
  expect(types(ghostsView(game))).toEqual([
    'dropped ghostMoved delivered rested rested totalGrew',
    'captured totalGrew sentinelsSeen',
  ]);
  expect(types(sentinelsView(game))).toEqual([
    'totalGrew',
    'sentinelMoved captured found lootSeen totalGrew',
  ]);
  const capture = { type: 'captured', node: 3, amount: 20, converted: false };
  expect(ghostsView(game).log[1].events[0]).toStrictEqual({ ...capture, ghost: 1 });
  expect(sentinelsView(game).log[1].events[1]).toStrictEqual({ ...capture, sentinel: 0 });
});

describe('two states that differ only in what cannot be known', () => {
  /** Changes the edges that touch no visited node, the loot on the ground, and both sides' agents. */
  function disguised(game: Game, visited: boolean[]): Game {
    const edges = game.world.edges.flatMap((edge, index) =>
      visited[edge.a] || visited[edge.b] ? edge : index % 2 ? [] : { ...edge, distance: 11 - edge.distance },
    );
    const elsewhere = (agent) => ({ ...agent, node: agent.node + 100, loot: 7, energy: 7 });
    return {
      ...game,
      world: { ...game.world, edges },
      sentinelStart: -1,
      loot: game.loot.map((_, node) => node),
      ghosts: game.ghosts.map(elsewhere),
      sentinels: game.sentinels.map(elsewhere),
    };
  }

  test('give the same view to the Sentinels, to the Ghosts, and to each Ghost', () => {
    fc.assert(
      fc.property(anySetting, fc.nat(), (setting, pick) => {
        const states = statesOf(setting);
        const game = states[pick % states.length];
        const guards = sentinelsView(game);
        expect(
          sentinelsView({ ...disguised(game, guards.visited), sentinels: game.sentinels, ghostMemories: [] }),
        ).toEqual(guards);
        const pooled = ghostsView(game);
        expect(
          ghostsView({ ...disguised(game, pooled.visited), ghosts: game.ghosts, sentinelMemory: null }),
        ).toEqual(pooled);
        for (const { id, node } of game.ghosts.filter(isActive)) {
          const own = ghostView(game, id);
          const other = disguised(game, own.visited);
          const party = game.ghosts.map((ghost) => (ghost.node === node ? ghost : other.ghosts[ghost.id]));
          const ghostMemories = game.ghostMemories.map((memory, owner) => (owner === id ? memory : null));
          expect(ghostView({ ...other, ghosts: party, ghostMemories, turns: [] }, id)).toEqual(own);
        }
      }),
      { numRuns: 40 },
    );
  });

  /** Plays two games side by side for as long as `exposed`, read from the true states, is the same in both. */
  function compareTwins(exposed: (game: Game) => unknown, viewOf: (game: Game) => unknown, turn): void {
    let compared = 0;
    fc.assert(
      fc.property(anyBoard, (board) => {
        let twins = [0, 1].map((twin) => play(createGame(board), turn.split(twin)));
        while (twins.every(({ phase }) => phase !== 'over')) {
          const [first, second] = twins.map((game) => JSON.stringify(exposed(game)));
          if (first !== second || first === 'null') return;
          expect(JSON.stringify(viewOf(twins[0]))).toBe(JSON.stringify(viewOf(twins[1])));
          compared++;
          twins = twins.map((game, twin) => play(game, turn[game.phase](game, twin)));
        }
      }),
      { numRuns: 40 },
    );
    expect(compared).toBeGreaterThan(200);
  }

  const inSightOf = (game: Game, node: number) =>
    [node, ...linksFrom(game.world, node).flatMap(({ to, distance }) => (distance <= 5 ? to : []))].map(
      (near) => [
        game.loot[near],
        game.sentinels.filter((sentinel) => sentinel.node === near && sentinel.status !== 'converted').length,
      ],
    );

  test('look alike to the Sentinels, however the Ghosts split and moved out of their way', () => {
    const exposed = (game: Game) => {
      const met = game.sentinels.some(({ node }) => game.ghosts.some((ghost) => ghost.node === node));
      return met ? null : [game.totals, game.sentinels.map(({ node }) => game.loot[node])];
    };
    compareTwins(exposed, sentinelsView, {
      split: (twin) => ({ type: 'split', shares: twin ? [100, 0] : [40, 60] }),
      ghosts: (game, twin) => decide(erratic, game, twin),
      sentinels: (game) => decide(randomOpponent, game, 0),
    });
  });

  test('look alike to the Ghosts, however the Sentinels moved out of sight', () => {
    const exposed = (game: Game) => [
      game.totals,
      game.ghosts,
      game.ghosts.map(({ node }) => inSightOf(game, node)),
    ];
    compareTwins(exposed, ghostsView, {
      split: () => ({ type: 'split', shares: [40, 60] }),
      ghosts: (game) => decide(erratic, game, 0),
      sentinels: (game, twin) => decide(randomOpponent, game, twin),
    });
  });

  test('look alike to one Ghost, wherever another went', () => {
    const exposed = ({ ghosts: [self, other], ...game }: Game) => {
      const parted = game.turns.length === 0 || self.node !== other.node;
      return parted && isActive(self) ? [game.totals, self, inSightOf(game as Game, self.node)] : null;
    };
    compareTwins(exposed, (game) => ghostView(game, 0), {
      split: () => ({ type: 'split', shares: [40, 60] }),
      ghosts: (game, twin) => {
        const onwards = openLinks(game.world, 'ghosts', game.ghosts[1]).at(twin ? -1 : -2);
        return isActive(game.ghosts[1]) ? ghosts({ agent: 1, to: onwards?.to }) : ghosts();
      },
      sentinels: (game) => decide(randomOpponent, game, 0),
    });
  });
});
