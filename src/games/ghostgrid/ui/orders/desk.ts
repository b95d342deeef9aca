import { openLinks } from '../../rules/energy.ts';
import type { Action, Refusal } from '../../rules/orders.ts';
import { linksFrom } from '../../rules/world.ts';
import { type Agent, agentsOf, type SideView } from '../side-view.ts';
import { actionOf, type Brief, brief, canStep, type Draft, dropLoot, type Plan, squadsOf } from './draft.ts';
import type { Referee } from './referee.ts';

/** A turn while the player puts it together. Every function here gives a new desk. */
export interface Desk {
  view: SideView;
  referee: Referee;
  draft: Draft;
  /** All on one node. */
  chosen: Agent[];
  /** The next node picked is the far end of a patrol. */
  patrolling?: boolean;
  /** Why the last thing asked for was not done. */
  refusal?: Refusal;
  /** The desk before the last order. */
  before?: Desk;
}

export function openDesk(view: SideView, referee: Referee, draft: Draft): Desk {
  return { view, referee, draft, chosen: firstIdle(view, draft) };
}

function firstIdle(view: SideView, draft: Draft): Agent[] {
  return squadsOf(view, draft).find(([{ id }]) => !draft[id]?.plan) ?? [];
}

export function turnOf({ view, draft, referee }: Desk): Action {
  return actionOf(view, draft, referee.advice);
}

export function choose(desk: Desk, chosen: Agent[]): Desk {
  return { ...desk, chosen, patrolling: false, refusal: undefined };
}

/** Everyone on the node of the chosen: those first, then those without a plan. */
export function stackOf({ view, draft, chosen }: Desk): Agent[] {
  const here = squadsOf(view, draft)
    .flat()
    .filter(({ node }) => node === chosen[0]?.node);
  return [...new Set([...chosen, ...here])];
}

/** Counts go round, so that one more than all of a large stack is a quick way to one. */
export function chooseCount(desk: Desk, count: number): Desk {
  const stack = stackOf(desk);
  return choose(desk, stack.slice(0, count > stack.length ? 1 : count || stack.length));
}

export function chooseNext(desk: Desk): Desk {
  const squads = squadsOf(desk.view, desk.draft);
  const current = squads.findIndex((squad) => squad.some((agent) => agent === desk.chosen[0]));
  return choose(desk, squads[(current + 1) % squads.length] ?? []);
}

/** A tap on a node: it sends the chosen there, unless it lets go of them or picks a stack out of their reach. */
export function pickNode(desk: Desk, node: number): Desk {
  const { view, draft, chosen, patrolling } = desk;
  const from = chosen[0]?.node;
  if (node === from) return choose(desk, []);
  const squads = squadsOf(view, draft);
  const squad = squads.find(([first]) => first.node === node);
  // With one group on the board, a second thought can only be meant for it.
  if (from === undefined && !squad && squads[0] && !squads[1]) return pickNode(choose(desk, squads[0]), node);
  if (from === undefined) return choose(desk, squad ?? []);
  const near = linksFrom(view, from).some(({ to }) => to === node);
  if (squad && !near && !patrolling) return choose(desk, squad);

  const plan: Plan = patrolling ? { kind: 'patrol', to: node, back: from } : { kind: 'go', to: node };
  const able = chosen.filter((agent) => canStep(view, agent, node));
  if (able.length > 0) return order(desk, plan, able);
  const orders = chosen.map(({ id }) => ({ agent: id, to: node }));
  const refusal = desk.referee.objection({ type: view.side, orders });
  // A node that no edge leads to is a journey of several turns.
  return refusal === 'noSuchEdge' ? order(desk, plan) : { ...desk, refusal };
}

/** Gives a plan, then chooses as many again from the rest of the stack, or else the next idle squad. */
export function order(desk: Desk, plan: Plan, agents = desk.chosen): Desk {
  if (agents.length === 0) return desk;
  const draft = brief(desk.draft, agents, { plan });
  const rest = stackOf(desk).filter(({ id }) => !draft[id]?.plan);
  const chosen = rest.length > 0 ? rest.slice(0, desk.chosen.length) : firstIdle(desk.view, draft);
  return choose({ ...desk, draft, before: desk }, chosen);
}

export function orderAll(desk: Desk, plan: Plan): Desk {
  return order(desk, plan, agentsOf(desk.view));
}

/** Deals the chosen out over the nodes that each can reach. */
export function spreadOut(desk: Desk): Desk {
  const spread = desk.chosen.reduce((dealt, agent, index) => {
    const links = openLinks(desk.view, desk.view.side, agent);
    const link = links[index % links.length];
    return order(dealt, link ? { kind: 'go', to: link.to } : { kind: 'stay' }, [agent]);
  }, desk);
  return spread === desk ? desk : { ...choose(spread, firstIdle(desk.view, spread.draft)), before: desk };
}

export function setHabit(desk: Desk, habit: Pick<Brief, 'take' | 'mark'>): Desk {
  return amend(desk, brief(desk.draft, desk.chosen, habit));
}

export function drop(desk: Desk, amount: number): Desk {
  return amend(desk, dropLoot(desk.draft, desk.chosen, amount));
}

/** The first of the chosen takes it all. */
export function take(desk: Desk, amount: number): Desk {
  const cleared = brief(desk.draft, desk.chosen, { loot: 0 });
  return amend(desk, brief(cleared, desk.chosen.slice(0, 1), { loot: amount }));
}

function amend(desk: Desk, draft: Draft): Desk {
  const refusal = desk.referee.objection(turnOf({ ...desk, draft }));
  return refusal ? { ...desk, refusal } : { ...desk, draft, refusal, before: desk };
}

export function undo(desk: Desk): Desk {
  return desk.before ? choose(desk.before, desk.before.chosen) : desk;
}
