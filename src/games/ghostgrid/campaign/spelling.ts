import type { GameEvent } from '../rules/events.ts';
import { type Game, type Ghost, isActive, type Sentinel } from '../rules/game.ts';
import type { Action, GhostOrder, SentinelOrder } from '../rules/orders.ts';
import { linksFrom } from '../rules/world.ts';

const DIGITS = 'ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_';

/** An order's lowest four bits: 0 to stay, or else 1 + the index of its edge among those of its node. */
const WAYS = 16;
/** Above those, a Ghost's order has the amount that it dropped, or this + the amount that it took. */
const TAKEN = 128;
const [SEIZED, MARKED] = [1, 2];

/** Spells the action that led from one state to the next by what it did, so that equal games read alike. */
export function spellAction(before: Game, after: Game): string {
  if (before.phase === 'split') {
    return spell(after.k, 1) + after.ghosts.map(({ loot }) => spell(loot, 2)).join('');
  }
  const events = after.turns.at(-1)?.truth.events ?? [];
  const width = before.phase === 'ghosts' ? 2 : 1;
  const words = agentsToSpell(before).map((agent) => {
    const to = (width === 2 ? after.ghosts : after.sentinels)[agent.id]?.node;
    const way = linksFrom(before.world, agent.node).findIndex((link) => link.to === to) + 1;
    const extras = events.reduce((total, event) => total + extraOf(event, agent.id), 0);
    return spell(way + WAYS * extras, width);
  });
  return words.join('');
}

/** Reads the action that `game` waits for from the start of `text`. It may be illegal, or run past the end. */
export function readAction(game: Game, text: string): { action: Action; length: number } {
  let length = 0;
  const read = (width: number): number => {
    const digits = [...text.slice(length, length + width)];
    length += width;
    return digits.reduce((number, digit) => number * DIGITS.length + DIGITS.indexOf(digit), 0);
  };
  const readOrder = ({ id, node }: Ghost | Sentinel, width: number): [{ agent: number }, number] => {
    const word = read(width);
    const way = word % WAYS;
    // No edge joins a node to itself, so the rules refuse a way that does not exist.
    const move = way === 0 ? {} : { to: linksFrom(game.world, node)[way - 1]?.to ?? node };
    return [{ agent: id, ...move }, Math.floor(word / WAYS)];
  };
  const readGhost = (ghost: Ghost | Sentinel): GhostOrder => {
    const [order, extras] = readOrder(ghost, 2);
    return extras < TAKEN ? { ...order, drop: extras } : { ...order, take: extras - TAKEN };
  };
  const readSentinel = (sentinel: Ghost | Sentinel): SentinelOrder => {
    const [order, extras] = readOrder(sentinel, 1);
    return { ...order, take: (extras & SEIZED) > 0, mark: (extras & MARKED) > 0 };
  };

  const agents = agentsToSpell(game);
  const action: Action =
    game.phase === 'split'
      ? { type: 'split', shares: Array.from({ length: read(1) }, () => read(2)) }
      : game.phase === 'ghosts'
        ? { type: 'ghosts', orders: agents.map(readGhost) }
        : { type: 'sentinels', orders: agents.map(readSentinel) };
  return { action, length };
}

/** A stopped Sentinel is among them, because it may still mark. */
function agentsToSpell({ phase, ghosts, sentinels }: Game): (Ghost | Sentinel)[] {
  return phase === 'ghosts'
    ? ghosts.filter(isActive)
    : sentinels.filter(({ status }) => status !== 'converted');
}

function extraOf(event: GameEvent, agent: number): number {
  if (event.type === 'dropped' && event.ghost === agent) return event.amount;
  if (event.type === 'pickedUp' && event.ghost === agent) return TAKEN + event.amount;
  if (event.type === 'seized' && event.sentinel === agent) return SEIZED;
  return event.type === 'marked' && event.sentinel === agent ? MARKED : 0;
}

function spell(number: number, width: 1 | 2): string {
  return (width === 2 ? DIGITS.charAt(number >> 6) : '') + DIGITS.charAt(number & 63);
}
