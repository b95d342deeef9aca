import { groupBy } from '../../../kit/group-by.ts';
import { layerOf, layersOf, sum, type World } from '../../rules/world.ts';
import { type Layout, type Point, SHOULDER } from './layout.ts';
import { isBurst, type Scene } from './scene.ts';

/** A short text beside a node. */
export interface Badge {
  node: number;
  /** Its CSS classes. */
  kind: string;
  text: string | number;
  /** The line above the node or the one below. Without it, whichever has more room. */
  line?: typeof ABOVE | typeof BELOW;
  /** How far to the right of the node it stands when nothing is in its way. */
  x: number;
  /** Where its token has just come from. */
  from?: number;
}

export interface PlacedBadge extends Badge, Point {
  width: number;
  scale: number;
}

export const ABOVE = -1;
export const BELOW = 1;
export const BADGE_HEIGHT = 14;
/** From a node to each of its lines. Between the closest layers, the lines of two nodes just clear each other. */
const LINE = 15.5;
/** The width of a character, and what a pill adds to its text. */
const GLYPH = 6.4;
const PADDING = 6;

/** What the scene itself has to say on each node. */
export function badgesOf({ spots, tokens, events }: Scene): Badge[] {
  return spots.flatMap(({ haunt = 'none', loot, mark }, node) => {
    const crowd = tokens.filter((token) => token.node === node);
    const bursts = events.filter(isBurst).filter((burst) => burst.node === node);
    const badges: Badge[] = [];
    const add = (kind: string, text: Badge['text'], x: number, line?: Badge['line'], from?: number): number =>
      badges.push({ node, kind, text, x, line, from });

    for (const [place, { side, state, count, loot: held, from }] of crowd.entries()) {
      // Sentinels that are out of the chase leave the room to those who are in it, and to the news.
      if (state === 'stopped' && (crowd.length > 1 || bursts[0])) continue;
      const x = (place - (crowd.length - 1) / 2) * SHOULDER;
      if (count > 1) add(`count ${side} ${state}`, `×${count}`, place ? x : -15, ABOVE, from);
      if (held > 0) add('loot', held, x, BELOW, from);
    }
    if (!crowd[0] && haunt !== 'none') add(`wisp ${haunt}`, '?', -17, ABOVE);
    if (!crowd[0] && mark) add('mark', `✓${mark}`, 13, BELOW);
    if (loot > 0) add('cache', `◆${loot}`, 0);
    if (bursts[0]) add(`news ${bursts[0].type}`, `◆${sum(bursts.map(({ amount }) => amount))}`, 0);
    return badges;
  });
}

/** Keeps each node's badges apart, and within its share of the layer: they move aside, and then shrink. */
export function placeBadges(badges: Badge[], world: World, layout: Layout): PlacedBadge[] {
  const layers = layersOf(world);
  return groupBy(badges, ({ node }) => node).flatMap((own) => {
    const [{ node }] = own;
    const room = layout.width / (layers[layerOf(world, node)]?.length ?? 1) - 1;
    const [above = [], below = []] = [ABOVE, BELOW].map((line) => own.filter((badge) => badge.line === line));
    for (const badge of own) if (!badge.line) (lengthOf(above) < lengthOf(below) ? above : below).push(badge);
    const { x, y } = layout.at(node);
    return [...lineUp(above, room, { x, y: y - LINE }), ...lineUp(below, room, { x, y: y + LINE })];
  });
}

function lineUp(badges: Badge[], room: number, centre: Point): PlacedBadge[] {
  const scale = Math.min(1, room / lengthOf(badges));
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
  // The gem is about two digits wide.
  return PADDING + `${text}`.replace('◆', '..').length * GLYPH;
}
