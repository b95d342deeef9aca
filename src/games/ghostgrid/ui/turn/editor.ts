// Editing a turn: selecting agents, giving them orders, and undo. It uses no DOM.

import { botAction } from '../../ai/opponent.ts';
import { opponents } from '../../ai/versions.ts';
import { type Game, openLinks } from '../../rules/game.ts';
import { refusalIn } from '../../rules/known-game.ts';
import type { Action, Refusal } from '../../rules/orders.ts';
import { type Agent, agentsOf, type SideView } from '../../rules/views.ts';
import { layerOf, sum } from '../../rules/world.ts';
import {
  type AgentOrders,
  canStep,
  dropLoot,
  groupsOf,
  type OrderSheet,
  orderFor,
  type Plan,
  routeOf,
  sheetToAction,
  takeLoot,
  updateOrders,
} from './sheet.ts';

/** What the normal opponent would play from the player's own view. */
export type Autopilot = () => Action;

export function autopilotFor(game: Game, seed: number): Autopilot {
  let cached: Action | undefined;
  return () => (cached ??= botAction(game, opponents.normal, seed));
}

/** A turn that the player is putting together. It is never changed: each function here returns a new one. */
export interface TurnEditor {
  view: SideView;
  autopilot?: Autopilot;
  /** A puzzle's mode: each piece is selected by itself and must get an order, and no order outlasts the turn. */
  byPiece?: boolean;
  sheet: OrderSheet;
  /** The agents that the next order goes to. They are all on one node. */
  selected: Agent[];
  /** The next node picked is the far end of a patrol. */
  pickingPatrolEnd?: boolean;
  /** A node in reach that was picked while the player's own agents stand on it, which could mean a move or them. */
  doubt?: number;
  /** A node's pick, or another press, that may have been the second half of the last one, and so has to be repeated. */
  again?: number | 'press' | 'enter';
  /** Why the player's last order, or the whole turn, was refused. */
  refusal?: Refusal | 'unordered';
  /** The editor as it was before the last order, for undo. */
  previous?: TurnEditor;
}

export function openEditor(view: SideView, autopilot: Autopilot, sheet: OrderSheet): TurnEditor {
  return selectIdle({ view, autopilot, sheet, selected: [] });
}

/** The groups that a press can select. */
function groupsIn({ view, sheet, byPiece }: TurnEditor): [Agent, ...Agent[]][] {
  return byPiece ? agentsOf(view).map((agent) => [agent]) : groupsOf(view, sheet);
}

/** Selects the first group that has no plan. */
export function selectIdle(editor: TurnEditor): TurnEditor {
  return select(editor, groupsIn(editor).find(([{ id }]) => !editor.sheet[id]?.plan) ?? []);
}

/** The action that ending the turn now would send. */
export function editedAction({ view, sheet, autopilot }: TurnEditor): Action {
  return sheetToAction(view, sheet, autopilot);
}

/** Why the turn cannot be ended as it stands, if it cannot. */
export function turnRefusal(editor: TurnEditor): TurnEditor['refusal'] {
  const { view, sheet, byPiece } = editor;
  if (byPiece && agentsOf(view).some(({ id }) => !sheet[id]?.plan)) return 'unordered';
  return refusalIn(view, editedAction(editor));
}

/** The loot that these agents will carry after this turn's drops and takes. */
export function carriedBy({ sheet }: TurnEditor, agents: Agent[]): number {
  return sum(agents.map(({ id, loot }) => loot + (sheet[id]?.loot ?? 0)));
}

/** The nodes on which the player's loot would be if the turn ended now. */
export function carriersEnds(editor: TurnEditor): number[] {
  const turn = editedAction(editor);
  const carriers = agentsOf(editor.view).filter((agent) => carriedBy(editor, [agent]) > 0);
  return [...new Set(carriers.map((agent) => orderFor(agent, turn)?.to ?? agent.node))];
}

export function select(editor: TurnEditor, selected: Agent[]): TurnEditor {
  return {
    ...editor,
    selected,
    pickingPatrolEnd: false,
    doubt: undefined,
    again: undefined,
    refusal: undefined,
  };
}

/**
 * The stack: all of the player's agents on the selection's node. The selected come first, then those without
 * a plan.
 */
export function selectedStack({ view, sheet, selected }: TurnEditor): Agent[] {
  const here = groupsOf(view, sheet)
    .flat()
    .filter(({ node }) => node === selected[0]?.node);
  return [...new Set([...selected, ...here])];
}

/** Selects `count` agents of the stack. The count wraps round: one more than all is one, and none is all. */
export function selectCount(editor: TurnEditor, count: number): TurnEditor {
  const stack = selectedStack(editor);
  return select(editor, stack.slice(0, count > stack.length ? 1 : count || stack.length));
}

/** Makes the next node picked the far end of the selection's patrol. */
export function startPatrol(editor: TurnEditor): TurnEditor {
  return { ...select(editor, editor.selected), pickingPatrolEnd: editor.selected.length > 0 };
}

export function selectNext(editor: TurnEditor): TurnEditor {
  const groups = groupsIn(editor);
  const current = groups.findIndex((group) => group.some((agent) => agent === editor.selected[0]));
  return select(editor, groups[(current + 1) % groups.length] ?? []);
}

/** Selects the first group on a node or, if one there is selected already, the next. */
export function selectAt(editor: TurnEditor, node: number): TurnEditor {
  const here = groupsIn(editor).filter(([first]) => first.node === node);
  const current = here.findIndex(([first]) => editor.selected.includes(first));
  return select(editor, here[(current + 1) % here.length] ?? []);
}

/**
 * Handles a tap on a node. It selects a group that stands there, and otherwise sends the selected agents there. Where
 * it could mean either, it leaves a `doubt`. A tap on a game's selection lets go of it.
 */
export function pickNode(editor: TurnEditor, node: number): TurnEditor {
  const { view, sheet, selected, pickingPatrolEnd, byPiece } = editor;
  const groups = groupsIn(editor);
  const isOccupied = groups.some(([first]) => first.node === node);
  if (node === selected[0]?.node && !byPiece) return select(editor, []);
  if (isOccupied && !pickingPatrolEnd) {
    const canMove = selected.some((agent) => canStep(view, agent, node));
    return canMove ? { ...select(editor, selected), doubt: node } : selectAt(editor, node);
  }
  if (selected.length > 0) return sendTo(editor, node);
  const bound = groups.find(([first]) => routeOf(view, first, sheet[first.id]?.plan).at(-1) === node);
  // A lone group needs no selecting, so one tap changes its order.
  return !bound && groups[0] && !groups[1]
    ? sendTo(select(editor, groups[0]), node)
    : select(editor, bound ?? []);
}

/** Sends those of the selected agents that can step onto the node. If none can, it starts a journey or is refused. */
export function sendTo(editor: TurnEditor, node: number): TurnEditor {
  const { view, selected, pickingPatrolEnd, byPiece } = editor;
  const from = selected[0]?.node;
  if (from === undefined) return editor;
  const plan: Plan = pickingPatrolEnd ? { kind: 'patrol', to: node, back: from } : { kind: 'go', to: node };
  const able = selected.filter((agent) => canStep(view, agent, node));
  if (able.length > 0) return givePlan(editor, plan, able);
  const orders = selected.map(({ id }) => ({ agent: id, to: node }));
  const refusal = refusalIn(view, { type: view.side, orders });
  // A node that is not a neighbour becomes the goal of a journey of several turns.
  return refusal === 'noSuchEdge' && !byPiece
    ? givePlan(editor, plan)
    : { ...editor, doubt: undefined, refusal };
}

/**
 * Gives `agents` a plan. Then it selects the same number from the rest of the stack, or else the next group
 * without a plan.
 */
export function givePlan(editor: TurnEditor, plan: Plan, agents = editor.selected): TurnEditor {
  if (agents.length === 0) return editor;
  const sheet = updateOrders(editor.sheet, agents, { plan });
  const rest = selectedStack(editor).filter(({ id }) => !sheet[id]?.plan);
  const ordered = { ...editor, sheet, previous: editor };
  return rest.length > 0 && !editor.byPiece
    ? select(ordered, rest.slice(0, editor.selected.length))
    : selectIdle(ordered);
}

export function givePlanToAll(editor: TurnEditor, plan: Plan): TurnEditor {
  return givePlan(editor, plan, agentsOf(editor.view));
}

/** Fan out: shares the selected agents among the neighbouring nodes that they can reach. */
export function spreadOut(editor: TurnEditor): TurnEditor {
  const spread = editor.selected.reduce((dealt, agent, index) => {
    const links = openLinks(editor.view, editor.view.side, agent);
    const link = links[index % links.length];
    return givePlan(dealt, link ? { kind: 'go', to: link.to } : { kind: 'stay' }, [agent]);
  }, editor);
  return spread === editor ? editor : { ...selectIdle(spread), previous: editor };
}

export function setTakeOrMark(editor: TurnEditor, option: Pick<AgentOrders, 'take' | 'mark'>): TurnEditor {
  return applySheet(editor, updateOrders(editor.sheet, editor.selected, option));
}

export function drop(editor: TurnEditor, amount: number): TurnEditor {
  return applySheet(editor, dropLoot(editor.sheet, editor.selected, amount));
}

export function take(editor: TurnEditor, amount: number): TurnEditor {
  return applySheet(editor, takeLoot(editor.sheet, editor.selected, amount));
}

/** What the selected Ghosts can still take of the loot `lying` on their node, after the orders given so far. */
export function lootToTake(editor: TurnEditor, lying: number): number {
  const claims = selectedStack(editor).map((ghost) => {
    const ordered = editor.sheet[ghost.id]?.loot ?? 0;
    return editor.selected.includes(ghost) ? ordered : Math.max(0, ordered);
  });
  return Math.max(0, lying - sum(claims));
}

/** Takes the new sheet if the rules would accept it, and otherwise records the refusal. */
export function applySheet(editor: TurnEditor, sheet: OrderSheet): TurnEditor {
  const refusal = refusalIn(editor.view, editedAction({ ...editor, sheet }));
  return refusal
    ? { ...editor, refusal }
    : { ...editor, sheet, doubt: undefined, again: undefined, refusal, previous: editor };
}

export function undo(editor: TurnEditor): TurnEditor {
  return editor.previous ? select(editor.previous, editor.previous.selected) : editor;
}

export interface Move {
  to: number;
  distance: number;
  affordable: boolean;
}

/**
 * The selection's moves, including those that it lacks the energy for: the highest layer first, then from
 * left to right.
 */
export function movesOf({ view, selected }: TurnEditor): Move[] {
  return openLinks(view, view.side, { node: selected[0]?.node ?? -1, energy: Infinity })
    .sort((first, second) => layerOf(view, second.to) - layerOf(view, first.to) || first.to - second.to)
    .map((link) => ({ ...link, affordable: selected.some((agent) => canStep(view, agent, link.to)) }));
}
