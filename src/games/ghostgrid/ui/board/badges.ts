// The small labels round each node: which there are, and where they go.

import { groupBy } from '../../../kit/group-by.ts';
import type { Heat } from '../../clues/heat.ts';
import { layerOf, layersOf, sum, type World } from '../../rules/world.ts';
import { type Layout, type Point, placeInCrowd } from './layout.ts';
import { isLootEvent, type Scene } from './scene.ts';

/** A short text beside a node. */
export interface Badge {
  node: number;
  /** Its CSS classes. */
  kind: string;
  text: string | number;
  /** Whether it goes above the node or below. By default, wherever there is more room. */
  line?: typeof ABOVE | typeof BELOW;
  /** Its preferred offset to the right of the node. */
  x: number;
  /** The node that its token has just left, from which the badge slides in too. */
  from?: number;
}

export interface PlacedBadge extends Badge, Point {
  width: number;
  scale: number;
}

export const ABOVE = -1;
export const BELOW = 1;
export const BADGE_HEIGHT = 14;
/**
 * From a node's centre to its lines of badges. At the tightest spacing, two layers' lines just clear each
 * other.
 */
const LINE_OFFSET = 15.5;
/** A badge's width is this for each character, plus `PADDING`. */
const CHARACTER_WIDTH = 7.2;
const PADDING = 4;

const HEAT_MARKS: Record<Heat, string> = { cold: '?', warm: '??', hot: '???' };

/**
 * The badges that every board shows: counts, loot, marks, heat, and loot that has just changed
 * hands.
 */
export function badgesOf({ nodeStates, tokens, events }: Scene): Badge[] {
  return nodeStates.flatMap(({ heat, loot, mark }, node) => {
    const tokensHere = tokens.filter((token) => token.node === node);
    const lootEvents = events.filter(isLootEvent).filter((event) => event.node === node);
    const badges: Badge[] = [];
    const add = (kind: string, text: Badge['text'], x: number, line?: Badge['line'], from?: number): number =>
      badges.push({ node, kind, text, x, line, from });

    for (const [place, { side, state, count, loot: held, energy, from }] of tokensHere.entries()) {
      // A stopped Sentinel shows no badges when another token, or a capture, needs the room.
      if (state === 'stopped' && (tokensHere.length > 1 || lootEvents[0])) continue;
      if (state === 'delivered' && lootEvents[0]) continue;
      const { x } = placeInCrowd(place, tokensHere.length);
      if (energy !== undefined) add('energy', `⚡${energy}`, x, ABOVE, from);
      if (count > 1) add(`count ${side} ${state}`, `×${count}`, place ? x : -15, ABOVE, from);
      if (held > 0) add('loot', held, x, BELOW, from);
    }
    // A token hides its node's ✓, and a cold ?.
    if (heat && !tokensHere[0]) add(`reach ${heat}`, HEAT_MARKS[heat], -14, ABOVE);
    else if (heat && heat !== 'cold') add(`reach ${heat}`, HEAT_MARKS[heat], 14, BELOW);
    if (!tokensHere[0] && mark) add('mark', `✓${mark}`, 13, BELOW);
    if (loot > 0) add('cache', `◆${loot}`, 0);
    if (lootEvents[0])
      add(`news ${lootEvents[0].type}`, `◆${sum(lootEvents.map(({ amount }) => amount))}`, 0);
    return badges;
  });
}

/**
 * Positions the badges so that none overlaps: each node's move sideways, and then shrink, to fit its share of
 * the layer's width. With room, they are `largest` times their usual size.
 */
export function placeBadges(badges: Badge[], world: World, layout: Layout, largest = 1): PlacedBadge[] {
  const layers = layersOf(world);
  return groupBy(badges, ({ node }) => node).flatMap((own) => {
    const [{ node }] = own;
    const room = layout.width / (layers[layerOf(world, node)]?.length ?? 1) - 1;
    const [above = [], below = []] = [ABOVE, BELOW].map((line) => own.filter((badge) => badge.line === line));
    for (const badge of own) if (!badge.line) (lengthOf(above) < lengthOf(below) ? above : below).push(badge);
    const { x, y } = layout.at(node);
    return [
      ...lineUp(above, room, { x, y: y - LINE_OFFSET }, largest),
      ...lineUp(below, room, { x, y: y + LINE_OFFSET }, largest),
    ];
  });
}

function lineUp(badges: Badge[], room: number, centre: Point, largest: number): PlacedBadge[] {
  const scale = Math.min(largest, room / lengthOf(badges));
  let start = -room / 2;
  return badges
    .sort((first, second) => first.x - second.x)
    .map((badge, index) => {
      const width = widthOf(badge);
      const latest = room / 2 - lengthOf(badges.slice(index)) * scale;
      const left = Math.max(start, Math.min(badge.x - (width * scale) / 2, latest));
      start = left + width * scale;
      return { ...badge, x: centre.x + (left + start) / 2, y: centre.y, width, scale };
    });
}

function lengthOf(badges: Badge[]): number {
  return sum(badges.map(widthOf));
}

function widthOf({ text }: Badge): number {
  // A ◆ or a ⚡ is about two digits wide.
  return PADDING + `${text}`.replace(/[◆⚡]/, '..').length * CHARACTER_WIDTH;
}
