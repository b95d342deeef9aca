import type { GameEvent } from './events.ts';
import { CONVERSION_LOOT, type Game, type Ghost, isActive, type Sentinel } from './game.ts';
import { newMemory } from './perception.ts';

/** A Sentinel has just entered its node: it captures the lightest carrier there, and finds the other Ghosts. */
export function enterNode(draft: Game, sentinel: Sentinel, events: GameEvent[]): void {
  const { id, node } = sentinel;
  const present = draft.ghosts.filter((ghost) => ghost.node === node && isActive(ghost));
  if (present.length === 0) return;
  // A Ghost that was a Sentinel as this turn began is safe until the next round.
  const spared = events.some((event) => event.type === 'captured' && event.converted) ? draft.k : -1;
  const [prey] = present
    .filter((ghost) => ghost.loot > 0 && ghost.id !== spared)
    .sort((first, second) => first.loot - second.loot || first.id - second.id);
  if (prey) capture(draft, sentinel, prey, events);
  const others = present.filter(isActive);
  const carriers = others.filter(({ loot }) => loot > 0).length;
  if (others.length > 0) {
    events.push({ type: 'found', sentinel: id, node, carriers, empty: others.length - carriers });
  }
}

function capture(draft: Game, sentinel: Sentinel, ghost: Ghost, events: GameEvent[]): void {
  const { node, loot: amount } = ghost;
  const converted = amount > CONVERSION_LOOT;
  ghost.status = 'captured';
  ghost.loot = 0;
  events.push({ type: 'captured', node, amount, converted, ghost: ghost.id, sentinel: sentinel.id });
  if (converted) {
    sentinel.status = 'converted';
    draft.totals.lost += CONVERSION_LOOT;
    const loot = amount - CONVERSION_LOOT;
    draft.ghosts.push({ id: draft.k, node, loot, energy: 0, status: 'active', carried: true });
    draft.ghostMemories.push(newMemory(draft.world, node));
  } else {
    sentinel.status = 'stopped';
    sentinel.loot = amount;
    draft.totals.recovered += amount;
  }
}
