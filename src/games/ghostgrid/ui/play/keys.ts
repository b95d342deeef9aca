import {
  choose,
  chooseCount,
  chooseNext,
  type Desk,
  order,
  pickNode,
  spreadOut,
  undo,
} from '../orders/desk.ts';
import { movesOf } from '../orders/moves.ts';

/** Across a layer, and up a layer. */
export const ARROWS: Record<string, [number, number] | undefined> = {
  arrowleft: [-1, 0],
  arrowright: [1, 0],
  arrowup: [0, 1],
  arrowdown: [0, -1],
};

const COMMANDS: Record<string, ((desk: Desk) => Desk) | undefined> = {
  n: chooseNext,
  u: undo,
  f: spreadOut,
  s: (desk) => order(desk, { kind: 'stay' }),
  a: (desk) => order(desk, { kind: 'auto' }),
  p: (desk) => ({ ...desk, patrolling: desk.chosen.length > 0 }),
  '-': (desk) => chooseCount(desk, desk.chosen.length - 1),
  '+': (desk) => chooseCount(desk, desk.chosen.length + 1),
  escape: (desk) => choose(desk, []),
};

/** The key in lower case, or nothing when it is meant for the browser or for a text field. */
export function keyOf(event: KeyboardEvent): string {
  const { key, code, target } = event;
  if (event.ctrlKey || event.metaKey || event.altKey || (target as Element).matches('[inputmode]')) return '';
  // A Russian or Arabic keyboard has no N, but it has a key in that place.
  return (/^[ -~]/.test(key) ? key : code.slice(-1)).toLowerCase().replace('=', '+');
}

/** The desk after a key, if the key is an order. */
export function press(desk: Desk, key: string): Desk | undefined {
  const move = movesOf(desk)[Number(key) - 1];
  return move ? pickNode(desk, move.to) : COMMANDS[key]?.(desk);
}
