import fc from 'fast-check';
import {
  type Action,
  type Arrangement,
  act,
  arrangeGame,
  createGame,
  decide,
  type Game,
  type GhostOrder,
  MAP_NAMES,
  type MapName,
  type Opponent,
  opponents,
  randomOpponent,
  type SentinelOrder,
  sideToPlay,
  type World,
} from '../../../src/games/ghostgrid/index.ts';

/** Layers [0], [1, 2], [3, 4] and [5]. E is 10, by 0–1–3–5, and a game has 15 rounds. */
export const WORLD: World = {
  nodes: [0, 1, 1, 2, 2, 3].map((layer, id) => ({ id, layer })),
  edges: [
    { a: 0, b: 1, distance: 2 },
    { a: 0, b: 2, distance: 6 },
    { a: 1, b: 2, distance: 1 },
    { a: 1, b: 3, distance: 5 },
    { a: 2, b: 4, distance: 4 },
    { a: 3, b: 4, distance: 2 },
    { a: 3, b: 5, distance: 3 },
    { a: 4, b: 5, distance: 7 },
  ],
};

export function position(changes: Partial<Arrangement> = {}): Game {
  return arrangeGame({
    world: WORLD,
    ghosts: [{ node: 0, loot: 100 }],
    sentinels: [{ node: 4 }],
    ...changes,
  });
}

export const ghosts = (...orders: GhostOrder[]): Action => ({ type: 'ghosts', orders });
export const sentinels = (...orders: SentinelOrder[]): Action => ({ type: 'sentinels', orders });

export function play(start: Game, ...actions: Action[]): Game {
  return actions.reduce((game, action) => {
    const acted = act(game, action);
    if (!acted.ok) throw new Error(`Refused: ${acted.reason}`);
    return acted.game;
  }, start);
}

/** Dense in captures and deliveries, and still full of odd orders. */
export const erratic: Opponent = {
  split: randomOpponent.split,
  ghost: (view, seed) =>
    ((view.round + view.self.id) % 3 === 0 ? randomOpponent : opponents.easy).ghost(view, seed),
  sentinels: (view, seed) => (view.round % 3 === 0 ? randomOpponent : opponents.easy).sentinels(view, seed),
};

export interface Setting {
  seed: number;
  map: MapName;
  ghosts: Opponent;
  sentinels: Opponent;
}

export const anyBoard = fc.record({ seed: fc.maxSafeInteger(), map: fc.constantFrom(...MAP_NAMES) });
const anyBot = fc.constantFrom(randomOpponent, erratic, erratic, opponents.normal);
export const anySetting: fc.Arbitrary<Setting> = fc
  .tuple(anyBoard, anyBot, anyBot)
  .map(([board, ghosts, sentinels]) => ({ ...board, ghosts, sentinels }));

/** Every state of a whole game. */
export function statesOf(setting: Setting): Game[] {
  const states = [createGame(setting)];
  for (let game = states[0] as Game; game.phase !== 'over'; states.push(game)) {
    game = play(game, decide(setting[sideToPlay(game)], game, setting.seed));
  }
  return states;
}

export function deepFreeze<Value>(value: Value): Value {
  if (typeof value === 'object' && value !== null && !Object.isFrozen(value)) {
    for (const part of Object.values(Object.freeze(value))) deepFreeze(part);
  }
  return value;
}
