import { regain } from './energy.ts';
import type { GameEvent } from './events.ts';
import { type Game, type Ghost, isActive } from './game.ts';
import { travel } from './movement.ts';
import { checkAgents, type GhostOrder, type Refusal, type Refused, refuse } from './orders.ts';
import { rememberLoot, rememberVisit } from './perception.ts';
import { lastLayer, layerOf } from './world.ts';

/** Carries out the Ghosts' orders on a draft, and adds what happened to `events`. */
export function playGhosts(draft: Game, orders: GhostOrder[], events: GameEvent[]): Refused | null {
  const refused = checkAgents(draft.ghosts, orders);
  if (refused) return refused;
  for (const ghost of draft.ghosts.filter(isActive)) {
    const order = orders.find(({ agent }) => agent === ghost.id) ?? { agent: ghost.id };
    const reason = handleLoot(draft, ghost, order, events) ?? moveOrRest(draft, ghost, order, events);
    if (reason) return refuse(reason, ghost.id);
  }
  return null;
}

function handleLoot(draft: Game, ghost: Ghost, order: GhostOrder, events: GameEvent[]): Refusal | null {
  const { drop = 0, take = 0 } = order;
  const { id, node } = ghost;
  const lying = draft.loot[node] as number;
  if (drop > 0 && take > 0) return 'dropAndTake';
  if (drop > ghost.loot) return 'notEnoughCarried';
  if (take > lying) return 'notEnoughHere';
  if (drop + take === 0) return null;
  ghost.loot += take - drop;
  ghost.carried = true;
  draft.loot[node] = lying + drop - take;
  rememberLoot(draft, ghost);
  events.push({ type: drop > 0 ? 'dropped' : 'pickedUp', ghost: id, node, amount: drop + take });
  return null;
}

function moveOrRest(draft: Game, ghost: Ghost, { to }: GhostOrder, events: GameEvent[]): Refusal | null {
  const { id, node: from } = ghost;
  if (to === undefined) {
    ghost.energy = regain('ghosts', draft.baseEnergy, ghost.energy);
    events.push({ type: 'rested', ghost: id, node: from });
    return null;
  }
  const reason = travel(draft.world, ghost, to);
  if (reason) return reason;
  rememberVisit(draft, ghost);
  events.push({ type: 'ghostMoved', ghost: id, from, to });
  if (layerOf(draft.world, to) === lastLayer(draft.world)) {
    events.push({ type: 'delivered', ghost: id, node: to, amount: ghost.loot });
    draft.totals.delivered += ghost.loot;
    ghost.loot = 0;
    ghost.status = 'delivered';
  }
  return null;
}
