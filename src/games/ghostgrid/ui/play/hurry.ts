import { useEffect, useState } from 'preact/hooks';
import type { Desk } from '../orders/desk.ts';
import { agentsOf } from '../side-view.ts';

/** How long each turn shows, in milliseconds. */
const HURRIED_TURN = 200;

export interface Hurry {
  on: boolean;
  toggle(): void;
}

/** While on, sends turn after turn: until it is `interrupted`, or an order runs out. */
export function useHurry(desk: Desk, interrupted: boolean, send: () => void): Hurry {
  const [start, setStart] = useState<Desk>();
  const needsPlayer = start && desk !== start && (interrupted || idle(desk) > idle(start));
  useEffect(() => {
    if (needsPlayer) setStart(undefined);
    const timer = start && !needsPlayer ? setTimeout(send, HURRIED_TURN) : undefined;
    return () => clearTimeout(timer);
  }, [start, desk]);
  return { on: start !== undefined, toggle: () => setStart(start ? undefined : desk) };
}

function idle({ view, draft }: Desk): number {
  return agentsOf(view).filter(({ id }) => !draft[id]?.plan).length;
}
