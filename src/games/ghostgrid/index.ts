export { LEVELS, type Level } from './ai/levels.ts';
export { decide, type Opponent } from './ai/opponent.ts';
export { randomOpponent } from './ai/random.ts';
export { opponents } from './ai/versions.ts';
export * from './campaign/campaign.ts';
export * from './campaign/challenge.ts';
export {
  type Match,
  type MatchRecord,
  MatchRecordSchema,
  type MatchSettings,
  type Played,
  playMatch,
  resumeMatch,
  type Seat,
  sideToPlay,
  startMatch,
} from './campaign/match.ts';
export { MAX_REPLAY_LENGTH, makeReplay, parseReplay, type ReplayFault } from './campaign/replay.ts';
export * from './campaign/score.ts';
export * from './campaign/simulation.ts';
export * from './rules/act.ts';
export * from './rules/arrangement.ts';
export { type Ending, type Outcome, type Verdict, verdictOf } from './rules/ending.ts';
export * from './rules/energy.ts';
export type { GameEvent, Turn, TurnReport } from './rules/events.ts';
export {
  CONVERSION_LOOT,
  type Game,
  type Ghost,
  isActive,
  MAX_GHOSTS,
  type Phase,
  SENTINELS_PER_GHOST,
  type Search,
  type Sentinel,
  SIGHT,
  type Side,
  type Sighting,
  TOTAL_LOOT,
  type Totals,
} from './rules/game.ts';
export { generateWorld, MAP_NAMES, type MapName } from './rules/maps.ts';
export {
  type Action,
  type GhostOrder,
  REFUSALS,
  type Refusal,
  type Refused,
  type SentinelOrder,
} from './rules/orders.ts';
export * from './rules/reach.ts';
export { createGame } from './rules/setup.ts';
export * from './rules/views.ts';
export {
  distancesFrom,
  type Edge,
  type Link,
  lastLayer,
  layerOf,
  layersOf,
  linksFrom,
  routeBetween,
  type World,
  type WorldNode,
} from './rules/world.ts';
