// How a page learns that a match has changed. A browser allows six connections to a host, so however many pages are
// open, one listens to the module and tells the others.
import { BroadcastChannel, createLeaderElection } from 'broadcast-channel';
import pLimit from 'p-limit';
import { ANY_MATCH, CHANGES_PATH, RENEW_EVENT } from './wire.ts';

export const RETRY_MS = 1500;
export const REQUEST_MS = 10_000;

/** Calls back after a change to this match, or to any without one, and when the module goes away or comes back. */
export function onChange(matchId: string | null, listener: () => void): void {
  const hear = (changed: string): void => {
    if (matchId === null || changed === matchId || changed === ANY_MATCH) listener();
  };
  const channel = new BroadcastChannel<string>('oasis-games.match-changes', { type: 'native' });
  channel.onmessage = hear;
  const tellAll = (changed: string): void => {
    hear(changed);
    void channel.postMessage(changed);
  };

  /** The stamp is empty at first, and after the module was away. */
  const listen = (after: string): void => {
    let stamp = after;
    const source = new EventSource(`${CHANGES_PATH}?after=${after}`);
    source.onmessage = ({ data, lastEventId }) => {
      stamp = lastEventId;
      tellAll(data);
    };
    source.addEventListener(RENEW_EVENT, () => {
      source.close();
      listen(stamp);
    });
    source.onerror = () => {
      source.close();
      if (stamp !== '') tellAll(ANY_MATCH);
      setTimeout(() => listen(''), RETRY_MS);
    };
  };
  void createLeaderElection(channel)
    .awaitLeadership()
    .then(() => listen(''));
}

/** Makes a function that runs `work` one call at a time. Calls that come meanwhile share one later run. */
export function oneAtATime(work: () => Promise<void>): () => Promise<void> {
  const limit = pLimit(1);
  let next: Promise<void> | undefined;
  return () => {
    next ??= limit(() => {
      next = undefined;
      return work();
    });
    return next;
  };
}

export function sleep(milliseconds: number): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}
