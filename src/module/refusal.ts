import type { Values } from '../games/kit/words.ts';
import type { Key } from '../generated/words/module.ts';
import { FeedHeld, isNoSpace, PeerBusy } from '../ssb/handle.ts';

export type Cause = Key extends infer Each ? (Each extends `cause.${infer Name}` ? Name : never) : never;

/** A form that the player can send again unchanged. */
export interface Retry {
  action: string;
  fields: Record<string, string | string[]>;
}

/** Thrown by a route, and answered with a page that names the cause. */
export class Refusal extends Error {
  readonly status: number;
  readonly reason: Cause;
  readonly retry?: Retry;
  /** What fills the placeholders of the cause's text. */
  readonly values?: Values;

  constructor(status: number, reason: Cause, retry?: Retry, values?: Values) {
    super(reason);
    this.status = status;
    this.reason = reason;
    this.retry = retry;
    this.values = values;
  }
}

/** Runs work that needs the peer. Its failure becomes a 503 that keeps what the player sent. */
export async function withPeer<Result>(work: Promise<Result>, retry?: Retry): Promise<Result> {
  try {
    return await work;
  } catch (error) {
    throw new Refusal(503, causeOf(error), retry);
  }
}

function causeOf(error: unknown): Cause {
  if (error instanceof FeedHeld) return error.reason;
  if (error instanceof PeerBusy) return 'slow';
  return isNoSpace(error) ? 'diskFull' : 'unreachable';
}
