import { sum } from '../../rules/world.ts';
import { ABOVE, type Badge, BELOW, badgesOf } from '../board/badges.ts';
import { isHunted, type Scene } from '../board/scene.ts';
import { type Desk, stackOf, turnOf } from '../orders/desk.ts';
import { orderFor } from '../orders/draft.ts';
import { movesOf } from '../orders/moves.ts';
import { agentsOf } from '../side-view.ts';

/** The scene's badges and the turn's: who will arrive where, what is dropped or taken, costs, and danger. */
export function deskBadges(desk: Desk, scene: Scene): Badge[] {
  const { view, chosen, draft } = desk;
  const [turn, agents, moves, stack] = [turnOf(desk), agentsOf(view), movesOf(desk), stackOf(desk).length];
  const targets = agents.map((agent) => orderFor(agent, turn)?.to);
  const badges = badgesOf(scene);

  const count = badges.find(({ node, kind }) => node === chosen[0]?.node && kind.endsWith('active'));
  if (count && chosen.length < stack)
    Object.assign(count, { kind: 'part', text: `${chosen.length}/${stack}` });

  for (const [node, { threat }] of scene.spots.entries()) {
    const add = (kind: string, text: Badge['text'], x: number, line?: Badge['line']): number =>
      badges.push({ node, kind, text, x, line });
    const here = agents.filter((agent) => agent.node === node);
    const arriving = targets.filter((to) => to === node).length;
    const change = sum(here.map(({ id }) => draft[id]?.loot ?? 0));
    const move = moves.find(({ to }) => to === node);
    if (arriving) add(`arriving ${view.side}`, `+${arriving}`, -17, BELOW);
    if (change) add('change', `${change > 0 ? '+' : '−'}${Math.abs(change)}`, 16);
    if (move) add(move.open ? 'cost' : 'cost shut', move.distance, 17, ABOVE);
    if ((move?.open && threat) || here.some((agent) => isHunted(scene, agent))) add('threat', '!', 17, BELOW);
  }
  return badges;
}
