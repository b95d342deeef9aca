// What the module needs of a Scuttlebutt peer.

export type Callback<Result> = (error: Error | null | undefined, result?: Result) => void;

/** A pull-stream source. */
export type Source = (
  end: Error | boolean | null,
  cb: (end: Error | boolean | null, item?: unknown) => void,
) => void;

/** The part of ssb-blobs that the module uses. A blob is a file that peers fetch from each other by its hash. */
export interface SsbBlobs {
  /** Gives a pull-stream sink. */
  add(id: string, cb: Callback<unknown>): (source: Source) => unknown;
  get(id: string): Source;
  /** Calls back with nothing if the peer lacks it. */
  size(id: string, cb: Callback<number | null>): unknown;
  /** Calls back once the peer has it. */
  want(id: string, cb: Callback<unknown>): unknown;
  push(id: string, cb: Callback<unknown>): unknown;
  /** Nothing of this many bytes or more is added. Over a socket, ssb-blobs 2 ends its process at one past its limit. */
  max?: number;
}

/** The part of an ssb-server, or of an ssb-client connected to one, that the module uses. */
export interface SsbHandle {
  whoami(cb: Callback<unknown>): unknown;
  /** `content` is a string when it is ciphertext. */
  publish(content: object | string, cb: Callback<unknown>): unknown;
  get(key: string, cb: Callback<unknown>): unknown;
  getFeedState?(id: string, cb: Callback<unknown>): unknown;
  createLogStream(options: object): Source;
  createUserStream(options: object): Source;
  /** Without it, matches with friends are off. `unbox` may return its answer, or call back with it. */
  private?: { unbox(ciphertext: string, cb: Callback<unknown>): unknown };
  /** Without it, an added game does not travel with its invitation. */
  blobs?: SsbBlobs;
}

/** Oasis's name for what hands out the handle. It is asked again whenever the peer stops answering. */
export interface Cooler {
  open(): Promise<SsbHandle>;
}

/** Why the embedded peer will not add to its feed. */
export type HoldReason = 'damagedLog' | 'restored' | 'diskFull';

/** A publish that was turned down before anything was written. */
export class FeedHeld extends Error {
  readonly reason: HoldReason;

  constructor(reason: HoldReason) {
    super(`Publishing is on hold: ${reason}`);
    this.reason = reason;
  }
}

/** A publish that a peer which does answer has not finished in time. It may still land. */
export class PeerBusy extends Error {}

export function isNoSpace(error: unknown): boolean {
  const message = String((error as Error | undefined)?.message);
  return /ENOSPC|EDQUOT|EFBIG|No space left|quota exceeded|File too large|wrote less bytes/.test(message);
}
