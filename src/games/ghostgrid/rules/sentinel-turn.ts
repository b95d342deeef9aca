import { enterNode } from './capture.ts';
import { regain } from './energy.ts';
import type { GameEvent } from './events.ts';
import { type Game, isActive, type Sentinel } from './game.ts';
import { travel } from './movement.ts';
import { checkAgents, type Refusal, type Refused, refuse, type SentinelOrder } from './orders.ts';
import { searchNode, sentinelCounts } from './perception.ts';
import { lastLayer, layerOf } from './world.ts';

/** Carries out the Sentinels' orders on a draft, and adds what happened to `events`. */
export function playSentinels(draft: Game, orders: SentinelOrder[], events: GameEvent[]): Refused | null {
  const refused = checkAgents(draft.sentinels, orders);
  if (refused) return refused;
  const last = lastLayer(draft.world);
  for (const order of [...orders].sort((first, second) => first.agent - second.agent)) {
    const reason = obey(draft, order, last, events);
    if (reason) return refuse(reason, order.agent);
  }
  const counts = sentinelCounts(draft);
  for (const sentinel of draft.sentinels) {
    if (sentinel.status === 'converted' || (counts[sentinel.node] as number) < 2) continue;
    sentinel.energy = regain('sentinels', draft.baseEnergy, sentinel.energy);
  }
  return null;
}

function obey(draft: Game, order: SentinelOrder, last: number, events: GameEvent[]): Refusal | null {
  const { agent, to, take, mark } = order;
  const sentinel = draft.sentinels[agent] as Sentinel;
  if (!isActive(sentinel) && (to !== undefined || take)) return 'sentinelStopped';
  if (to !== undefined) {
    const from = sentinel.node;
    if (draft.world.nodes[to] && layerOf(draft.world, to) === last) return 'exitBarred';
    const reason = travel(draft.world, sentinel, to);
    if (reason) return reason;
    events.push({ type: 'sentinelMoved', sentinel: agent, from, to });
    enterNode(draft, sentinel, events);
    searchNode(draft, to, events);
  }
  const { node } = sentinel;
  const amount = draft.loot[node] as number;
  if (take && amount > 0 && isActive(sentinel)) {
    sentinel.loot = amount;
    sentinel.status = 'stopped';
    draft.totals.recovered += amount;
    draft.loot[node] = 0;
    draft.sentinelMemory.searches[node] = { round: draft.round, loot: 0 };
    events.push({ type: 'seized', sentinel: agent, node, amount });
  }
  if (mark && sentinel.status !== 'converted') {
    draft.sentinelMemory.marks[node] = draft.round;
    events.push({ type: 'marked', sentinel: agent, node });
  }
  return null;
}
