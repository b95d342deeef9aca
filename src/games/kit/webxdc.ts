// What a page in a match finds at `window.webxdc`: part of the interface of https://webxdc.org, and our additions.
import type { SendingStatusUpdate, Webxdc } from '@webxdc/types';

/** In UTF-8 bytes of an update's JSON. A private message to seven people holds little more. */
export const MAX_UPDATE_BYTES = 4096;
/** Where the rules are in the page, a larger update goes in parts, up to this. */
export const MAX_LARGE_UPDATE_BYTES = 128_000;
export const UPDATE_INTERVAL_MS = 1000;

/** How a finished page asks for the interface. The module puts the code in its place. */
export const WEBXDC_TAG = /<script\b[^>]*\bsrc\s*=\s*["']?(\.?\/)?webxdc\.js\b[^>]*>\s*<\/script>/i;

export interface Member {
  /** The feed id. */
  addr: string;
  name: string;
}

export type SentUpdate = SendingStatusUpdate<unknown> & {
  /** Sent by a game that has ended. */
  result?: { winners: string[] };
  /** The sender has more to do. Any other update of theirs ends their turn, whatever its `notify` says. */
  keepsTurn?: boolean;
};

export type Update = SentUpdate & {
  /** The sender, from the message's signature. */
  from: string;
  /** Marks the last update of a member who declined or left. */
  left?: true;
};

export type ReceivedUpdate = Update & { serial: number; max_serial: number };

/** Why updates are not going out: for now, or for good (`full` and `left`). */
export type Obstacle = 'away' | 'slow' | 'held' | 'diskFull' | 'full' | 'left';

/** What a peer that runs a game's rules gives its page, in place of the updates. */
export interface MemberView {
  view: unknown;
  isMyTurn: boolean;
  winners: number[] | null;
  /** The ids of the rematches that gave way to this one. */
  replaces: string[];
}

export interface RulesListener {
  onView(view: MemberView): void;
  /** The rules turned down a move of the outbox, which is then gone from it. */
  onRefused(reason: string): void;
}

export interface MatchApi
  extends Pick<Webxdc<unknown>, 'selfAddr' | 'selfName' | 'sendUpdateInterval' | 'sendUpdateMaxSize'> {
  matchId: string;
  /** The creator first. */
  members: Member[];
  sendUpdate(update: SentUpdate, description?: ''): void;
  setUpdateListener(listener: (update: ReceivedUpdate) => void, serial?: number): Promise<void>;
  /** Told, now and at each change, of the user's updates that their own listener does not have yet. */
  setOutboxListener(listener: (unsent: SentUpdate[], obstacle: Obstacle | null) => void): void;
  /** Only called where the peer runs the rules. */
  setRulesListener(listener: RulesListener): void;
}

export function byteSize(update: unknown): number {
  return new TextEncoder().encode(JSON.stringify(update)).length;
}
