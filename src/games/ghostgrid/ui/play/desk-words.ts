import { ENERGY_UNIT, fullEnergy } from '../../rules/energy.ts';
import type { Refusal } from '../../rules/orders.ts';
import type { View } from '../../rules/views.ts';
import { distancesFrom, lastLayer, layerOf, sum } from '../../rules/world.ts';
import { factsAt } from '../board/in-words.tsx';
import { nodeName } from '../board/layout.ts';
import { isHunted, type Scene } from '../board/scene.ts';
import type { Desk } from '../orders/desk.ts';
import { type Move, movesOf } from '../orders/moves.ts';
import type { Agent } from '../side-view.ts';
import { t } from '../text.ts';

/** The refusals that a player can meet. The others take a program to provoke. */
const EXPLAINED = [
  'badShares',
  'notEnoughEnergy',
  'exitBarred',
  'notEnoughCarried',
  'notEnoughHere',
] as const;

/** The share of an average climb's energy below which a Ghost is told that it is tired. */
const PACE = 0.8;

export function refusalText(refusal: Refusal): string {
  const reason = EXPLAINED.find((known) => known === refusal);
  return reason ? t(`refusal.${reason}`) : t('refusal.other', { reason: refusal });
}

/** What they will carry once this turn's drops and takes are done. */
export function carriedBy({ draft }: Desk, agents: Agent[]): number {
  return sum(agents.map(({ id, loot }) => loot + (draft[id]?.loot ?? 0)));
}

/** Such as "2 Ghosts at B3 · energy 14 · loot 50". The energy is the weakest one's. */
export function squadText(desk: Desk, squad: Agent[]): string {
  const { view } = desk;
  return t(`squad.${view.side}`, {
    count: squad.length,
    node: nodeName(view, squad[0]?.node ?? 0),
    energy: Math.floor(Math.min(...squad.map(({ energy }) => energy)) / ENERGY_UNIT),
    loot: carriedBy(desk, squad),
  });
}

export function planText({ view, draft }: Desk, { id }: Agent): string {
  const plan = draft[id]?.plan;
  return t(`plan.${plan?.kind ?? 'none'}`, {
    to: plan && 'to' in plan ? nodeName(view, plan.to) : '',
    back: plan && 'back' in plan ? nodeName(view, plan.back) : '',
  });
}

export function moveText(scene: Scene, { to, distance }: Move): string {
  return t('move', { node: nodeName(scene.view, to), cost: distance });
}

/** What to do next. */
export function promptText(desk: Desk, scene: Scene): string {
  const { view, chosen, patrolling, before } = desk;
  if (patrolling) return t('prompt.patrol');
  if (view.round === 1 && !before) return t(`prompt.first.${view.side}`, { count: view.k });
  if (!chosen[0]) return t('prompt.send');
  if (!movesOf(desk).some(({ open }) => open)) return refusalText('notEnoughEnergy');
  if (isHunted(scene, chosen[0])) return t('prompt.hunted');
  return t(view.side === 'ghosts' && isBehind(view, chosen[0]) ? 'prompt.tired' : 'prompt.move');
}

/** A full charge pays for an average climb. Without a known way out, warns when well short of that pace. */
function isBehind(view: View, { node, energy }: Agent): boolean {
  const last = lastLayer(view);
  const ways = distancesFrom(view, node).filter((_, to) => layerOf(view, to) === last);
  if (Math.min(...ways) * ENERGY_UNIT <= energy) return false;
  return energy / fullEnergy('ghosts', view.baseEnergy) < PACE * (1 - layerOf(view, node) / last);
}

/** For a screen reader: the orders just given, who is chosen now, and their moves by number key. */
export function deskSpeech(desk: Desk, scene: Scene, ordered: Agent[]): string {
  if (desk.refusal) return refusalText(desk.refusal);
  const moves = movesOf(desk).map((move, index) =>
    [`${index + 1}: ${moveText(scene, move)}.`, ...factsAt(scene, move.to)].join(' '),
  );
  return [
    ordered[0] && `${planText(desk, ordered[0])}.`,
    desk.chosen.length > 0 && `${squadText(desk, desk.chosen)}.`,
    promptText(desk, scene),
    ...moves,
  ]
    .filter(Boolean)
    .join(' ');
}
