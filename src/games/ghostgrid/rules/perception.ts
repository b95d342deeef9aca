import type { GameEvent } from './events.ts';
import { type Game, type Ghost, type GhostMemory, isActive, SIGHT, type Sighting } from './game.ts';
import { linksFrom, type World } from './world.ts';

export function newMemory({ nodes }: World, node: number): GhostMemory {
  return { visited: nodes.map(({ id }) => id === node), sightings: nodes.map(() => null) };
}

/** What several Ghosts know between them: the latest sighting of each node wins. */
export function poolMemories(memories: GhostMemory[]): GhostMemory {
  return [...new Set(memories)].reduce((pooled, other) => ({
    visited: pooled.visited.map((visited, node) => visited || other.visited[node] === true),
    sightings: pooled.sightings.map((sighting, node) => later(sighting, other.sightings[node] ?? null)),
  }));
}

function later(first: Sighting | null, second: Sighting | null): Sighting | null {
  if (!first || !second) return first ?? second;
  return (second.round - first.round || second.step - first.step) > 0 ? second : first;
}

export function rememberVisit(draft: Game, { id, node }: Ghost): void {
  const memory = draft.ghostMemories[id] as GhostMemory;
  if (!memory.visited[node])
    draft.ghostMemories[id] = { ...memory, visited: memory.visited.with(node, true) };
}

/** A Ghost has just dropped or taken loot. */
export function rememberLoot(draft: Game, { id, node }: Ghost): void {
  const memory = draft.ghostMemories[id] as GhostMemory;
  const sighting = {
    ...(memory.sightings[node] as Sighting),
    step: id + 1,
    loot: draft.loot[node] as number,
  };
  draft.ghostMemories[id] = { ...memory, sightings: memory.sightings.with(node, sighting) };
}

/** The Ghosts on each node pool what they know, and `update` may add to it. */
export function confer(draft: Game, update = (memory: GhostMemory, _node: number) => memory): void {
  const active = draft.ghosts.filter(isActive);
  for (const node of new Set(active.map((ghost) => ghost.node))) {
    const here = active.filter((ghost) => ghost.node === node);
    const memory = update(poolMemories(here.map(({ id }) => draft.ghostMemories[id] as GhostMemory)), node);
    for (const { id } of here) draft.ghostMemories[id] = memory;
  }
}

/** The start of the Ghosts' turn: each sees its own node, and those one short edge away. */
export function lookAround(draft: Game, events: GameEvent[]): void {
  const counts = sentinelCounts(draft);
  const seen = new Set<number>();
  confer(draft, (memory, here) => {
    const sightings = [...memory.sightings];
    const near = linksFrom(draft.world, here).filter(({ distance }) => distance <= SIGHT);
    for (const node of [here, ...near.map(({ to }) => to)]) {
      const [loot, sentinels] = [draft.loot[node], counts[node]] as [number, number];
      sightings[node] = { round: draft.round, step: 0, loot, sentinels };
      if (sentinels > 0 && !seen.has(node)) events.push({ type: 'sentinelsSeen', node, count: sentinels });
      seen.add(node);
    }
    return { ...memory, sightings };
  });
}

/** How many Sentinels stand on each node, stopped ones included. */
export function sentinelCounts({ world, sentinels }: Game): number[] {
  const counts = world.nodes.map(() => 0);
  for (const { node, status } of sentinels) {
    if (status !== 'converted') counts[node] = (counts[node] as number) + 1;
  }
  return counts;
}

export function searchNode(draft: Game, node: number, events: GameEvent[]): void {
  const { searches } = draft.sentinelMemory;
  const loot = draft.loot[node] as number;
  if (loot !== (searches[node]?.loot ?? 0)) events.push({ type: 'lootSeen', node, amount: loot });
  searches[node] = { round: draft.round, loot };
}

/** Sentinels see the loot under their feet, though not the Ghost that left it. */
export function searchOwnNodes(draft: Game, events: GameEvent[]): void {
  for (const [node, count] of sentinelCounts(draft).entries()) {
    if (count > 0) searchNode(draft, node, events);
  }
}
