import { groupBy } from '../../../kit/group-by.ts';
import { fullEnergy, openLinks } from '../../rules/energy.ts';
import type { GameEvent, Turn } from '../../rules/events.ts';
import { type Game, isActive, type Side } from '../../rules/game.ts';
import { ghostReach } from '../../rules/reach.ts';
import { type GhostsView, ghostsView, type SentinelsView, type View } from '../../rules/views.ts';
import { linksFrom, sum } from '../../rules/world.ts';
import type { Agent, SideView } from '../side-view.ts';

export interface Token {
  side: Side;
  node: number;
  count: number;
  loot: number;
  /** `seen`: the other side's, in sight. `stale`: where they were a moment ago. */
  state: 'active' | 'stopped' | 'seen' | 'stale';
  /** The share of full energy that the weakest has left. */
  charge?: number;
  /** Where it has just come from. */
  from?: number;
}

export interface Spot {
  /** `lit`: in sight now. `known`: an edge to it is known. */
  light: 'lit' | 'known' | 'fog';
  loot: number;
  /** A Ghost can be here, or with `shortcut` only if it found a skip edge. */
  haunt?: 'possible' | 'shortcut' | 'none';
  /** Sentinels in sight are one known edge away. */
  threat?: boolean;
  mark?: number | null;
}

/** All that the board draws, and all that it says in words. */
export interface Scene {
  view: View;
  spots: Spot[];
  tokens: Token[];
  /** What has just happened, and a number that changes with each turn. */
  events: GameEvent[];
  turn: number;
  /** Every step that the Ghosts have taken, once the fog has lifted. */
  tracks?: { from: number; to: number }[];
}

/** For how many rounds the board still shows Sentinels that have gone out of sight. */
const STALE_ROUNDS = 1;

/** `turns` is how far back "just happened" goes: a player has missed two turns, a spectator one. */
export function sceneOf(view: SideView, turns: number): Scene {
  const events = lastEvents(view.log, turns);
  const drawn = view.side === 'ghosts' ? ghostsSee(view, events) : sentinelsSee(view, events);
  return { view, events, turn: view.log.length, ...drawn };
}

/** The board with the fog lifted, for a game that is over or that nobody is playing. */
export function trueScene(game: Game, turns: number): Scene {
  const view = { ...ghostsView(game), edges: game.world.edges };
  const log = game.turns.map(({ truth }) => truth);
  const events = lastEvents(log, turns);
  return {
    view,
    events,
    turn: game.turns.length,
    tracks: lastEvents(log, log.length).filter((event) => event.type === 'ghostMoved'),
    spots: game.loot.map((loot) => ({ light: 'lit', loot })),
    tokens: [
      ...stacks(view, 'sentinels', game.sentinels, events),
      ...stacks(view, 'ghosts', game.ghosts, events),
    ],
  };
}

/** Loot has changed hands on a node. */
export function isBurst(event: GameEvent): event is GameEvent & { node: number; amount: number } {
  return ['captured', 'delivered', 'seized'].includes(event.type);
}

/** A Ghost that can be caught if it stays, by Sentinels that it sees. */
export function isHunted({ spots }: Scene, { node, loot }: Agent): boolean {
  return loot > 0 && spots[node]?.threat === true;
}

function lastEvents(log: Turn[], turns: number): GameEvent[] {
  return log.slice(-turns).flatMap(({ events }) => events);
}

function ghostsSee(view: GhostsView, events: GameEvent[]): Pick<Scene, 'spots' | 'tokens'> {
  const stopped = captors(view);
  const others = view.sightings.flatMap((sighting, node): Token[] => {
    if (!sighting || sighting.round < view.round - STALE_ROUNDS) return [];
    const earlier = stopped.filter((captor) => captor.node === node && captor.round < sighting.round);
    const count = sighting.sentinels - earlier.length;
    const state = sighting.round === view.round ? 'seen' : 'stale';
    return count > 0 ? [{ side: 'sentinels', node, count, loot: 0, state }] : [];
  });
  const spent = groupBy(stopped, ({ node }) => node).map((stack): Token => {
    const loot = sum(stack.map(({ amount }) => amount));
    return { side: 'sentinels', node: stack[0].node, count: stack.length, loot, state: 'stopped' };
  });
  const threats = others.flatMap(({ node, state }) =>
    state === 'seen' ? openLinks(view, 'sentinels', { node, energy: Infinity }) : [],
  );
  return {
    tokens: [...spent, ...others, ...stacks(view, 'ghosts', view.ghosts, events)],
    spots: view.sightings.map((sighting, node) => ({
      light: lightOf(view, node, sighting?.round === view.round),
      loot: sighting?.loot ?? 0,
      threat: threats.some(({ to }) => to === node),
    })),
  };
}

/** The Ghosts know where each of them was caught, and that the Sentinel who did it stays there for good. */
function captors({ log }: GhostsView): { node: number; amount: number; round: number }[] {
  return log.flatMap(({ round, events }) =>
    events.flatMap((event) => (event.type === 'captured' && !event.converted ? { ...event, round } : [])),
  );
}

function sentinelsSee(view: SentinelsView, events: GameEvent[]): Pick<Scene, 'spots' | 'tokens'> {
  const own = stacks(view, 'sentinels', view.sentinels, events);
  // The Ghosts have had a turn since they were found, unless it is theirs now.
  const state = view.phase === 'ghosts' ? 'seen' : 'stale';
  const counts = new Map(foundGhosts(events).map(({ node, carriers, empty }) => [node, carriers + empty]));
  for (const event of events) {
    if (event.type === 'captured' && event.converted && !counts.has(event.node)) counts.set(event.node, 1);
  }
  const others = [...counts].map(([node, count]): Token => ({ side: 'ghosts', node, count, loot: 0, state }));
  const reach = ghostReach(view);
  return {
    tokens: [...others, ...own],
    spots: view.searches.map((search, node) => ({
      light: lightOf(
        view,
        node,
        own.some((token) => token.node === node),
      ),
      loot: search?.loot ?? 0,
      haunt: reach[node],
      mark: view.marks[node],
    })),
  };
}

type Found = Extract<GameEvent, { type: 'found' }>;

/** The Ghosts left on each node after the last Sentinel had entered it. */
export function foundGhosts(events: GameEvent[]): Found[] {
  const found = new Map<number, Found>();
  for (const event of events) {
    if (event.type === 'captured') found.delete(event.node);
    if (event.type === 'found') found.set(event.node, event);
  }
  return [...found.values()];
}

function lightOf(view: View, node: number, inSight: boolean): Spot['light'] {
  if (inSight) return 'lit';
  return linksFrom(view, node).length > 0 ? 'known' : 'fog';
}

function stacks(view: View, side: Side, agents: Agent[], events: GameEvent[]): Token[] {
  const present = agents.filter((agent) => isActive(agent) || agent.status === 'stopped');
  const moves = events.flatMap((event) => (event.type === MOVED[side] && 'from' in event ? event : []));
  return groupBy(present, ({ node, status }) => node + status).map((stack) => {
    const [{ node, status }] = stack;
    const arrivals = moves.filter(({ to }) => to === node);
    return {
      side,
      node,
      count: stack.length,
      loot: sum(stack.map(({ loot }) => loot)),
      state: status === 'stopped' ? status : 'active',
      charge: Math.min(...stack.map(({ energy }) => energy)) / fullEnergy(side, view.baseEnergy),
      from: arrivals.length >= stack.length ? arrivals[0]?.from : undefined,
    };
  });
}

const MOVED = { ghosts: 'ghostMoved', sentinels: 'sentinelMoved' };
