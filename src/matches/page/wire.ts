// What the module and its scripts in the browser say to each other.
import type { Member, MemberView, Update } from '../../games/kit/webxdc.ts';
import type { StoredItem } from './storage-wire.ts';

/** What webxdc.js is given for one page. */
export interface MatchSetup {
  /** Begins the path of each of its requests. */
  routes: string;
  /** Empty for an .xdc that is played alone. */
  matchId: string;
  members: Member[];
  /** The user's place among them. */
  me: number;
  /** The page has an origin of its own, and hears of changes from its shell. */
  isIsolated: boolean;
  /** Its `localStorage`, or null if the module can keep none. Missing for a kit game, which has saves instead. */
  storage?: StoredItem[] | null;
}

/** Why a webxdc page's moves or saves are not kept, as keys of the kit's words. A stranger's game would never say. */
export const TROUBLES = ['match.kept', 'match.full', 'match.left', 'saveFailed', 'storageFull'] as const;
export type Trouble = (typeof TROUBLES)[number];

/** What a webxdc page posts to its shell. The shell posts `changed`. */
export type FrameMessage =
  | { kind: 'here' }
  | { kind: 'troubles'; troubles: Trouble[] }
  | { kind: 'chat'; text?: string; file?: File }
  | { kind: 'link'; url: string };

/** The answer to `GET /games/<game>/updates`. */
export interface UpdatesResponse {
  /** When this differs from the request's, the updates start from the first. */
  reading: string;
  /** Always empty where the peer runs the rules. */
  updates: (Update & { id: string; serial: number })[];
  /** The last serial that there is. One answer may not hold them all. */
  total: number;
  /** Where the peer runs the rules: the user's view after all of those, and the ids of their own. */
  given?: MemberView & { sent: string[] };
}

/** The body of any answer to `POST /games/<game>/updates` but a 200. */
export interface SendFailure {
  /** With 409, the rules' refusal. With 503, what keeps the peer from publishing. */
  reason?: string;
  waitMs?: number;
}

/**
 * Server-sent events. Each has a stamp as its id, and the id of the match that has changed or `ANY_MATCH`. With
 * `?after=<stamp>`, the first tells of whatever was missed.
 */
export const CHANGES_PATH = '/games/match-changes';
export const ANY_MATCH = '*';
/** The event with which the module ends a stream that is to be opened again. */
export const RENEW_EVENT = 'renew';

/** A POST gives `{ notification }`, which is null for all but the first page to ask. */
export const TAKE_NOTIFICATION_PATH = '/games/notification.json';

export interface TurnNotification {
  title: string;
  text: string;
  link: string;
}

/** With this header, a page comes without its host's frame, and does not count as seen. */
export const LIVE_HEADER = 'X-Live-Parts';
/** With this one too, the page is in view, so the talk that it is sent counts as seen. */
export const SHOWN_HEADER = 'X-Live-Shown';
