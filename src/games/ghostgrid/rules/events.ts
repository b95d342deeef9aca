import type { Side } from './game.ts';

export type GameEvent =
  | { type: 'ghostMoved'; ghost: number; from: number; to: number }
  | { type: 'rested'; ghost: number; node: number }
  | { type: 'dropped' | 'pickedUp' | 'delivered'; ghost: number; node: number; amount: number }
  | { type: 'sentinelMoved'; sentinel: number; from: number; to: number }
  | { type: 'marked'; sentinel: number; node: number }
  | { type: 'seized'; sentinel: number; node: number; amount: number }
  /** `amount` is all that the Ghost carried. Neither side learns the other's numbers. */
  | { type: 'captured'; node: number; amount: number; converted: boolean; ghost?: number; sentinel?: number }
  /** The Ghosts that an entering Sentinel found and did not capture, with loot and without. */
  | { type: 'found'; sentinel: number; node: number; carriers: number; empty: number }
  /** The loot under a Sentinel is not what it was last seen to be. */
  | { type: 'lootSeen'; node: number; amount: number }
  /** Sentinels in a Ghost's sight as its turn starts. */
  | { type: 'sentinelsSeen'; node: number; count: number }
  /** A public total grew by `amount`: all that the other side learns of a delivery or a seizure. */
  | { type: 'totalGrew'; total: 'delivered' | 'recovered' | 'lost'; amount: number };

/** One turn as a side perceived it, or as it truly was. */
export interface Turn {
  round: number;
  side: Side;
  events: GameEvent[];
}

export type TurnReport = Record<Side | 'truth', Turn>;

const WITNESS: Record<GameEvent['type'], Side | 'both'> = {
  ghostMoved: 'ghosts',
  rested: 'ghosts',
  dropped: 'ghosts',
  pickedUp: 'ghosts',
  delivered: 'ghosts',
  sentinelsSeen: 'ghosts',
  sentinelMoved: 'sentinels',
  marked: 'sentinels',
  seized: 'sentinels',
  found: 'sentinels',
  lootSeen: 'sentinels',
  captured: 'both',
  totalGrew: 'both',
};

export function reportOf(truth: Turn): TurnReport {
  return { truth, ghosts: perceivedBy('ghosts', truth), sentinels: perceivedBy('sentinels', truth) };
}

function perceivedBy(side: Side, turn: Turn): Turn {
  const events = turn.events
    .filter(({ type }) => WITNESS[type] === side || WITNESS[type] === 'both')
    .map((event) => {
      if (event.type !== 'captured') return event;
      const { ghost, sentinel, ...shared } = event;
      return side === 'ghosts' ? { ...shared, ghost } : { ...shared, sentinel };
    });
  return { ...turn, events };
}
