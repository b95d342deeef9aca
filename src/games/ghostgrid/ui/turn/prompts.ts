// The turn being edited, in words.

import { ENERGY_UNIT, fullEnergy } from '../../rules/game.ts';
import type { Agent, View } from '../../rules/views.ts';
import { distancesFrom, lastLayer, layerOf } from '../../rules/world.ts';
import { clueText } from '../board/clue-text.ts';
import { clueAt, factsAt } from '../board/descriptions.tsx';
import { nodeName } from '../board/layout.ts';
import { isThreatened, type Scene } from '../board/scene.ts';
import { t } from '../text.ts';
import { carriedBy, carriersEnds, type Move, movesOf, type TurnEditor } from './editor.ts';
import { holdUpOf, routeOf, stuckAgents } from './sheet.ts';

/** The refusals that have a text of their own. The page never sends an action that causes the others. */
const EXPLAINED_REFUSALS = [
  'badShares',
  'unordered',
  'noSuchEdge',
  'notEnoughEnergy',
  'exitBarred',
  'notEnoughCarried',
  'notEnoughHere',
] as const;

/** A Ghost is warned when it has less than this share of the energy that the remaining layers cost on average. */
const LOW_ENERGY_SHARE = 0.8;

export function refusalText(refusal: NonNullable<TurnEditor['refusal']>): string {
  const reason = EXPLAINED_REFUSALS.find((known) => known === refusal);
  return reason ? t(`refusal.${reason}`) : t('refusal.other', { reason: refusal });
}

/** What the editor itself has to say, before any prompt: a refusal or a question. Otherwise empty. */
export function editorText({ view, refusal, doubt, again }: TurnEditor): string {
  if (refusal) return refusalText(refusal);
  if (typeof again === 'string') return t(`doubt.${again}`);
  if (again !== undefined) return t('doubt.again', { node: nodeName(view, again) });
  return doubt === undefined ? '' : t('doubt.ask', { node: nodeName(view, doubt) });
}

/** The risk to the selected Ghosts of staying where they are, or else empty. */
export function stayText({ view, selected: [first] }: TurnEditor, scene: Scene): string {
  const clue = view.side === 'ghosts' && first && clueAt(scene, first.node);
  return clue ? clueText('risk.stay', { node: nodeName(view, first.node), clue }) : '';
}

/** Such as "2 Ghosts at B3 · energy 14 · loot 50". The energy is the weakest one's. */
export function groupText(editor: TurnEditor, group: Agent[]): string {
  const { view } = editor;
  return t(`squad.${view.side}`, {
    count: group.length,
    node: nodeName(view, group[0]?.node ?? 0),
    energy: Math.floor(Math.min(...group.map(({ energy }) => energy)) / ENERGY_UNIT),
    loot: carriedBy(editor, group),
  });
}

/** An agent's order, as it will really be carried out this turn. */
export function planText({ view, sheet }: TurnEditor, agent: Agent): string {
  const plan = sheet[agent.id]?.plan;
  if (!plan || !('to' in plan)) return t(`plan.${plan?.kind ?? 'none'}`);
  const holdUp = holdUpOf(view, agent, plan);
  const to = nodeName(view, routeOf(view, agent, plan).at(-1) ?? plan.to);
  if (holdUp) return t(holdUp === 'waiting' ? 'plan.waiting' : 'plan.stuck', { to });
  return t(`plan.${plan.kind}`, { to, back: 'back' in plan ? nodeName(view, plan.back) : '' });
}

/** Says where standing orders cannot go on, for as long as that is so. */
export function stuckNews({ view, sheet }: TurnEditor): string[] {
  const nodes = new Set(stuckAgents(view, sheet).map(({ node }) => nodeName(view, node)));
  return nodes.size > 0 ? [t('news.stuck', { nodes: [...nodes] })] : [];
}

export function moveText(scene: Scene, { to, distance }: Move): string {
  return t('move', { node: nodeName(scene.view, to), cost: distance });
}

/** Tells the player what to do next. */
export function promptText(editor: TurnEditor, scene: Scene): string {
  const { view, sheet, selected, pickingPatrolEnd, previous } = editor;
  if (pickingPatrolEnd) return t('prompt.patrol');
  if (!selected[0]) {
    const isStranded = (agent: Agent): boolean => holdUpOf(view, agent, sheet[agent.id]?.plan) === 'stranded';
    if (stuckAgents(view, sheet).some(isStranded)) return refusalText('notEnoughEnergy');
    const risky = carriersEnds(editor).filter((node) => scene.nodeStates[node]?.risk === 'high');
    const nodes = risky.map((node) => nodeName(view, node));
    return nodes.length > 0 ? clueText('risk.ahead', { nodes }) : t('prompt.send');
  }
  if (view.round === 1 && !previous) return t(`prompt.first.${view.side}`, { count: view.k });
  if (!movesOf(editor).some(({ affordable }) => affordable)) return refusalText('notEnoughEnergy');
  if (isThreatened(scene, selected[0])) return t('prompt.hunted');
  if (view.side === 'ghosts' && isLowOnEnergy(view, selected[0])) return t('prompt.tired');
  const near = movesOf(editor).map(({ to }) => scene.nodeStates[to]);
  if (near.some((node) => node?.risk && node.risk !== 'low')) return clueText('risk.prompt');
  return near.some((node) => node?.heat && node.heat !== 'cold') ? clueText('heat.prompt') : t('prompt.move');
}

/**
 * Whether to warn a Ghost about its energy: it can afford no known route to an exit, and has well under what
 * the remaining layers cost on average. Full energy pays for an average crossing.
 */
function isLowOnEnergy(view: View, { node, energy }: Agent): boolean {
  const last = lastLayer(view);
  const ways = distancesFrom(view, node).filter((_, to) => layerOf(view, to) === last);
  if (Math.min(...ways) * ENERGY_UNIT <= energy) return false;
  return energy / fullEnergy('ghosts', view.baseEnergy) < LOW_ENERGY_SHARE * (1 - layerOf(view, node) / last);
}

/** For a screen reader: the order just given, who is selected now, and their moves with each one's number key. */
export function turnAnnouncement(editor: TurnEditor, scene: Scene, ordered: Agent[], prompt: string): string {
  if (editorText(editor)) return editorText(editor);
  const moves = movesOf(editor).map((move, index) =>
    [`${index + 1}: ${moveText(scene, move)}.`, ...factsAt(scene, move.to)].join(' '),
  );
  return [
    ordered[0] && `${planText(editor, ordered[0])}.`,
    editor.selected.length > 0 && `${groupText(editor, editor.selected)}.`,
    prompt,
    ...moves,
    stayText(editor, scene),
  ]
    .filter(Boolean)
    .join(' ');
}
