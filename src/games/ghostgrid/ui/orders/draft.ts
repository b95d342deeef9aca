import * as v from 'valibot';
import { groupBy } from '../../../kit/group-by.ts';
import { openLinks } from '../../rules/energy.ts';
import type { Side } from '../../rules/game.ts';
import type { Action, GhostOrder, SentinelOrder } from '../../rules/orders.ts';
import { type Agent, agentsOf, type SideView } from '../side-view.ts';
import { routeTo } from './route.ts';

const Node = v.pipe(v.number(), v.integer(), v.minValue(0));

const PlanSchema = v.union([
  v.object({ kind: v.picklist(['stay', 'auto']) }),
  v.object({ kind: v.literal('go'), to: Node }),
  v.object({ kind: v.literal('patrol'), to: Node, back: Node }),
]);

const BriefSchema = v.object({
  plan: v.optional(PlanSchema),
  /** What a Ghost takes this turn, or drops if negative. */
  loot: v.optional(v.pipe(v.number(), v.integer())),
  /** A Sentinel takes and marks unless told not to. */
  take: v.optional(v.boolean()),
  mark: v.optional(v.boolean()),
});

export const DraftSchema = v.record(v.string(), BriefSchema);

/** `stay` lasts one turn, `go` until the agent arrives, and the others until they are replaced. */
export type Plan = v.InferOutput<typeof PlanSchema>;
export type Brief = v.InferOutput<typeof BriefSchema>;
/** What the player has told each agent, by its id. */
export type Draft = v.InferOutput<typeof DraftSchema>;

/** Each side's orders, and the round for which they were given. */
export type Drafts = Partial<Record<Side, { round: number; draft: Draft }>>;

export function brief(draft: Draft, agents: readonly Agent[], change: Brief): Draft {
  return { ...draft, ...Object.fromEntries(agents.map(({ id }) => [id, { ...draft[id], ...change }])) };
}

/**
 * Drops `amount` from the richest Ghosts first. The last is asked for all the rest, even if it has
 * too little, so that the rules refuse it.
 */
export function dropLoot(draft: Draft, ghosts: readonly Agent[], amount: number): Draft {
  let left = amount;
  return [...ghosts]
    .sort((first, second) => second.loot - first.loot)
    .reduce((changed, ghost, index) => {
      const share = index === ghosts.length - 1 ? left : Math.min(left, ghost.loot);
      left -= share;
      return brief(changed, [ghost], { loot: 0 - share });
    }, draft);
}

/** What stands of last turn's draft in the turn that `view` begins. */
export function carryOver(draft: Draft, view: SideView): Draft {
  const briefs = agentsOf(view).map(({ id, node }) => {
    const { plan, take, mark } = draft[id] ?? {};
    return [id, { plan: plan && standing(plan, node), take, mark }];
  });
  return Object.fromEntries(briefs);
}

function standing(plan: Plan, node: number): Plan | undefined {
  if (plan.kind === 'patrol' && plan.to === node) return { ...plan, to: plan.back, back: plan.to };
  return plan.kind === 'stay' || (plan.kind === 'go' && plan.to === node) ? undefined : plan;
}

/** The agents that share a node and a plan. Those without a plan come first. */
export function squadsOf(view: SideView, draft: Draft): [Agent, ...Agent[]][] {
  const hasPlan = ([{ id }]: [Agent, ...Agent[]]): number => (draft[id]?.plan ? 1 : 0);
  return groupBy(agentsOf(view), ({ id, node }) => JSON.stringify([node, draft[id]?.plan])).sort(
    (first, second) => hasPlan(first) - hasPlan(second),
  );
}

export function wayOf(view: SideView, agent: Agent, plan: Plan | undefined): number[] {
  return plan && 'to' in plan ? routeTo(view, agent.node, plan.to) : [];
}

export function canStep(view: SideView, agent: Agent, to: number | undefined): boolean {
  return openLinks(view, view.side, agent).some((link) => link.to === to);
}

/** Writes the draft out as a turn. An agent too tired for its next step waits. `advice` plays the `auto` ones. */
export function actionOf(view: SideView, draft: Draft, advice: () => Action): Action {
  const orders = squadsOf(view, draft).flatMap((squad) => {
    const plan = draft[squad[0].id]?.plan;
    const [next] = wayOf(view, squad[0], plan);
    return squad.map((agent): GhostOrder | SentinelOrder => {
      const { loot = 0, take = true, mark = true } = draft[agent.id] ?? {};
      const move = { agent: agent.id, to: canStep(view, agent, next) ? next : undefined };
      const advised = plan?.kind === 'auto' ? orderFor(agent, advice()) : undefined;
      if (view.side === 'sentinels') return advised ?? { ...move, take, mark };
      if (loot === 0) return advised ?? move;
      return { ...move, to: (advised ?? move).to, [loot > 0 ? 'take' : 'drop']: Math.abs(loot) };
    });
  });
  return { type: view.side, orders } as Action;
}

export function orderFor({ id }: Agent, action: Action): GhostOrder | SentinelOrder | undefined {
  return action.type === 'split' ? undefined : action.orders.find(({ agent }) => agent === id);
}
