import type { GameEvent } from '../../rules/events.ts';
import { TOTAL_LOOT } from '../../rules/game.ts';
import type { SentinelsView } from '../../rules/views.ts';
import { sum } from '../../rules/world.ts';
import { type Chart, FORWARD_DISTANCE } from './chart.ts';

/** Some carriers, and the chance that they are on each node. */
export interface Track {
  size: number;
  odds: number[];
  /** The Ghosts' turns since they were found. */
  age: number;
  /** They include a Sentinel that has been converted. */
  drained?: boolean;
}

/** `unseen` is the carriers that have not been found lately. */
export interface Belief {
  unseen: Track;
  tracks: Track[];
}

/** For each node, where a Ghost on it goes next. What is missing from 1 is the chance that it delivers. */
export type Drift = { to: number; share: number }[][];

/** After this many turns without news, found Ghosts could be anywhere. */
const TRACK_LIFE = 6;

/** How much a Ghost is supposed to favour each choice, beside 1 for an ordinary step up. */
const PULL = { exit: 3, sideways: 0.2, back: 0.04, restHigh: 0.25, restLow: 0.7 };

export function driftOf({ ways, depths }: Chart): Drift {
  // A careful Ghost likes a node with few ways in.
  const seclusion = ways.map((out) => 9 / (5 + sum(out.map(({ odds }) => odds))));
  return ways.map((out, node) => {
    const depth = depths[node] ?? 0;
    const pulls = out.map(({ to, distance, odds }) => {
      const rise = depth - (depths[to] ?? 0);
      const cheap = (FORWARD_DISTANCE + 3) / (distance / Math.max(1, rise) + 3);
      const pull = rise > 0 ? cheap : rise === 0 ? PULL.sideways : PULL.back;
      return { to, share: odds * pull * (depths[to] === 0 ? PULL.exit : (seclusion[to] ?? 1)) };
    });
    pulls.push({ to: node, share: depth > 3 ? PULL.restLow : PULL.restHigh });
    const total = sum(pulls.map(({ share }) => share));
    for (const pull of pulls) pull.share /= total;
    return pulls.filter(({ to }) => depths[to] !== 0);
  });
}

/** The same track after one more turn of the Ghosts. */
export function drifted(track: Track, drift: Drift): Track {
  const { odds, age, drained } = track;
  // A converted Sentinel starts with no energy, and then affords about one edge in four turns.
  const pace = drained ? Math.min(0.3, age / 10) : 1;
  const next = odds.map((mass) => mass * (1 - pace));
  for (let node = 0; node < odds.length; node++) {
    const mass = (odds[node] ?? 0) * pace;
    if (mass > 0) for (const { to, share } of drift[node] ?? []) next[to] = (next[to] ?? 0) + mass * share;
  }
  return { ...track, odds: next, age: age + 1 };
}

/** Where the carriers are now, by following every turn that the Sentinels perceived. */
export function beliefOf(view: SentinelsView, drift: Drift): Belief {
  const unseen = { size: view.k, odds: view.nodes.map(({ layer }) => (layer === 0 ? 1 : 0)), age: 0 };
  const belief: Belief = { unseen, tracks: [] };
  let atLarge = TOTAL_LOOT;
  for (const { side, events } of view.log) {
    for (const event of events) {
      if (event.type !== 'totalGrew') continue;
      if (event.total === 'delivered') noteDelivery(belief, event.amount / atLarge, view);
      atLarge -= event.amount;
    }
    if (side === 'sentinels') noteSearch(belief, events);
    for (const track of [unseen, ...belief.tracks]) {
      if (side === 'ghosts') Object.assign(track, drifted(track, drift));
      const total = sum(track.odds);
      track.odds = track.odds.map((mass) => (total > 0 ? mass / total : 1 / track.odds.length));
    }
    const isCold = ({ age, drained }: Track): boolean => age >= TRACK_LIFE && !drained;
    unseen.size += sum(belief.tracks.filter(isCold).map(({ size }) => size));
    belief.tracks = belief.tracks.filter((track) => track.size > 0 && !isCold(track));
  }
  return belief;
}

/** A delivery does not say how many Ghosts left, so that is judged from its share of the loot at large. */
function noteDelivery(belief: Belief, share: number, { nodes }: SentinelsView): void {
  const top = (nodes.at(-1)?.layer ?? 0) - 1;
  const atTop = ({ odds }: Track): number => sum(odds.filter((_, node) => nodes[node]?.layer === top));
  const carriers = sum([belief.unseen, ...belief.tracks].map(({ size }) => size));
  remove(belief, Math.max(1, Math.round(share * carriers)), atTop);
}

function noteSearch(belief: Belief, events: GameEvent[]): void {
  const contacts = new Map<number, { caught: number; left: number; drained?: boolean }>();
  const entered: number[] = [];
  for (const event of events) {
    if (event.type === 'sentinelMoved') entered.push(event.to);
    if (event.type !== 'captured' && event.type !== 'found') continue;
    const contact = contacts.get(event.node) ?? { caught: 0, left: 0 };
    contacts.set(event.node, contact);
    if (event.type === 'found') contact.left = contact.drained ? 1 : event.carriers;
    else if (event.converted) Object.assign(contact, { drained: true, left: 1 });
    else Object.assign(contact, { caught: contact.caught + 1, left: 0 });
  }
  for (const [node, { caught, left }] of contacts)
    remove(belief, caught + left, ({ odds }) => odds[node] ?? 0);
  for (const { odds } of [belief.unseen, ...belief.tracks]) for (const node of entered) odds[node] = 0;
  for (const [node, { left, drained }] of contacts) {
    belief.tracks.push({
      size: left,
      age: 0,
      drained,
      odds: belief.unseen.odds.map((_, id) => (id === node ? 1 : 0)),
    });
  }
}

/** Takes `count` carriers out of the tracks that they most likely belonged to. */
function remove({ unseen, tracks }: Belief, count: number, fit: (track: Track) => number): void {
  const weight = (track: Track): number => fit(track) * (track === unseen ? 0.2 : 1);
  let left = count;
  for (const track of [unseen, ...tracks].sort((first, second) => weight(second) - weight(first))) {
    const taken = Math.min(left, track.size);
    track.size -= taken;
    left -= taken;
  }
}
