// All that a game and the server know of each other: its listing, what its server.ts may bring, and the party's messages.
import type { Language } from './kit/languages.ts';
import type { AnyRules, Title } from './kit/match-rules.ts';
import type { Words } from './kit/words.ts';

/** A text in English, and in any other language that has it. */
export type Translated = { en: string } & Partial<Record<Language, string>>;

/** What the lobby, the shell and the hall know of a game. */
export interface Listing {
  id: string;
  title: Translated;
  description: Translated;
  scoring: boolean;
  /** How many people can play it in a match over Scuttlebutt, the user included. */
  friends?: { min: number; max: number };
}

/** What a game brings to the server, as the `server` export of its optional server.ts. */
export interface GameServer {
  /** Lets every peer check this game's scores by playing them again. */
  replays?: ReplayRules;
  /** Puts the game's puzzle of the day in the lobby, and lets friends publish their results. `query` opens today's. */
  dailyPuzzle?: { query: string };
  /** Has the peer run the rules of a match with friends. The game's page then gets only its member's view. */
  match?: AnyRules;
  /** Holds the keys that the `summary` of those rules gives. */
  words?: Words<string>;
  /** The words of a title that the `legacy` of those rules gives. Without it, its key or text is shown as it is. */
  titleText?(title: Title, language: Language): string;
  /** Lets phones join rooms, opened by `POST /games/<id>/rooms`. Needs a phone.tsx too. */
  party?: PartyRules;
  /** Answers `POST /games/<id>/commentary`, whose JSON body is untrusted. */
  commentary?(summary: unknown, model: LanguageModel): Promise<Commentary>;
}

/** The answer to `GET /games/<id>/titles`: the titles in the user's tables, by holder, without those that a block hides. */
export type WonTitles = { id: string; name: string; titles: ({ key: string } | { text: string })[] }[];

/** Rejects when the model fails, or when `signal` aborts. */
export type LanguageModel = (
  prompt: { system: string; user: string; language?: string },
  signal: AbortSignal,
) => Promise<string>;

/** Why a model gave no line. A page may be told this, and never the error's message. */
export const MODEL_FAULTS = ['unreachable', 'key', 'notFound', 'busy', 'slow', 'unusable', 'failed'] as const;
export type ModelFault = (typeof MODEL_FAULTS)[number];

/** What a model rejects with when it knows the cause. Any other error counts as `failed`. */
export class ModelError extends Error {
  readonly fault: ModelFault;

  constructor(fault: ModelFault, message: string) {
    super(message);
    this.fault = fault;
  }
}

/** `line` is null when the model gave nothing usable, and `error` then says why. */
export type Commentary =
  { ok: true; line: string | null; error?: ModelError } | { ok: false; reason: string };

export interface ReplayRules {
  /** No game can total more, so a higher score is left out of the hall. */
  maxScore: number;
  /** Plays the replay through. Runs in a worker; its work must be bounded whatever the input. */
  check(replay: string): ReplayVerdict;
  /** Reads the replay's header only. Null when it is damaged or of an unknown version. */
  challengeOf(replay: string): Challenge | null;
  /** The challenge that everybody plays on a UTC day, given as YYYY-MM-DD. */
  dailyChallenge(day: string): Challenge;
}

export type ReplayVerdict =
  { status: 'legal'; score: number } | { status: 'false'; reason: string } | { status: 'unknownVersion' };

/** The query by which the game's page starts the same game afresh, such as `seed=7&difficulty=hard`. */
export type Challenge = string;

/** What a game brings to be played on phones. The listener, seats, locking and pausing are src/party's. */
export interface PartyRules {
  /**
   * Sets a table from the untrusted body of `POST /games/<id>/rooms`. It carries on from `saved`, a table's
   * last `save()`, after a restart or when the host sends a new body. `reason` is a sentence for the sender.
   */
  open(body: unknown, saved?: unknown): OpenedTable | { ok: false; reason: string };
}

export interface OpenedTable {
  ok: true;
  table: PartyTable;
  /** What was understood of the body, as JSON that `open` accepts. The room keeps this, and never the original. */
  body: unknown;
}

/** One room's game. Times are milliseconds on the room's clock, which stops for a pause or a restart. */
export interface PartyTable {
  /** Null when the event was taken; otherwise the name of a refusal, and nothing has changed. */
  handle(event: PartyEvent, now: number): string | null;
  /** What everyone may know, as JSON. */
  view(now: number): unknown;
  /** What this seat alone may know, as JSON. No other page is ever sent it. */
  hand(seat: string): unknown;
  /**
   * Whether this untrusted action may come from a watcher, under the seat that they wait for. Without it, none may.
   * Such an action decides nothing, so a pause lets it through too.
   */
  isOpenToWatchers?(action: unknown): boolean;
  /** Changes with every phase. An action that names another step never reaches the table. */
  step(): number;
  /** False before a game starts and after it ends. A change ends a pause. */
  isUnderWay(): boolean;
  /** The seat of the player who goes by this alias, for someone who claims it. */
  seatOf(alias: string): string | null;
  /** When the table next wants a `tick`. */
  dueAt(): number | null;
  /** JSON, stored after every change. */
  save(): unknown;
  /** How often words have been erased for good. When it changes, no earlier `save` is kept. */
  erasures?(): number;
  /** JSON that outlasts a room which falls idle, until its host asks for the room. Undefined if nothing should. */
  keepsake?(): unknown;
}

export type PartyEvent =
  /** Refused as `roomFull`, the newcomer watches, and is offered again after each change. */
  | { type: 'join'; seat: string; alias: string }
  /** The host may remove someone who has left already. A later `join` undoes either. */
  | { type: 'leave'; seat: string; removed?: boolean }
  /** The seats whose phones are connected. */
  | { type: 'presence'; online: string[] }
  /** `action` is untrusted. A null seat is the host. */
  | { type: 'act'; seat: string | null; action: unknown }
  | { type: 'tick' };

// The party's wire protocol: what a page and the listener say to each other. docs/party-protocol.md describes it.

export const SOCKET_PATH = '/socket';
export const CODE_LENGTH = 4;

/** A code as a person typed it: in any case, with stray spaces, or in a keyboard's full-width letters. */
export function parseCode(typed: string): string {
  return typed.normalize('NFKC').replace(/\s/g, '').toUpperCase();
}

export type Role = 'host' | 'player' | 'watcher';

/** Only `act` and `leave` are open to a player or a watcher. */
export type Command<Action = unknown> =
  | { type: 'act'; step: number; action: Action }
  | { type: 'leave' }
  | { type: 'remove'; seat: string }
  | { type: 'readmit'; seat: string }
  | { type: 'answerClaim'; seat: string; give: boolean }
  | { type: 'lock'; on: boolean }
  | { type: 'pause'; on: boolean }
  | { type: 'close' };

/** A known token resumes its place. With an alias, a new token asks for one. */
export interface Entry {
  type: 'enter';
  code: string;
  token: string;
  alias?: string;
  /** Asks the host for the seat of the player called `alias`, instead of a new one. */
  claim?: boolean;
  /** Lets the host take a seat in a locked room. */
  hostToken?: string;
}

/** `seq` counts a token's commands from 1. One that is not above the last is a repeat, and does nothing. */
export type PageMessage<Action = unknown> = Entry | { type: 'ping' } | (Command<Action> & { seq: number });

/** All that one page may know of its room. Each is complete, and replaces the one before. */
export interface RoomReport<View = unknown, Hand = unknown> {
  type: 'update';
  role: Role;
  seat: string | null;
  /** The last command of this token that has been dealt with. */
  seq: number;
  step: number;
  locked: boolean;
  paused: boolean;
  watchers: number;
  /** The same for everyone. */
  view: View;
  /** This seat's secrets. Null without a seat. */
  hand: Hand | null;
  /** For the host only: the seats that someone is asking for. */
  claims?: string[];
  /** For the host only: the people that `readmit` can let in again. */
  removed?: { seat: string; alias: string }[];
}

export type ListenerMessage<View = unknown, Hand = unknown, GameRefusal = string> =
  | RoomReport<View, Hand>
  | { type: 'pong' }
  /** The host is being asked. An update or a `bye` follows their answer. */
  | { type: 'claiming' }
  /** For the host only: where phones can join, best guess first. */
  | { type: 'addresses'; joinUrls: string[] }
  /** The socket stays open. */
  | { type: 'refused'; reason: PartyRefusal | GameRefusal }
  /** The socket closes next. */
  | { type: 'bye'; reason: PartyRefusal | GameRefusal };

export type PartyRefusal =
  | 'badMessage'
  | 'busy'
  | 'claimRefused'
  | 'closed'
  | 'hostOnly'
  | 'idle'
  | 'left'
  | 'locked'
  | 'noRoom'
  | 'noSeat'
  | 'noSuchPlayer'
  | 'packed'
  | 'paused'
  | 'removed'
  | 'replaced'
  | 'seatGiven'
  | 'serverError'
  | 'tooFast'
  | 'tooLate'
  | 'tooManyGuesses'
  | 'watching';

/** The answer to `POST /games/<id>/rooms`. */
export interface OpenedRoom {
  code: string;
  joinUrl: string;
  /** The shared screen enters with this, as host. */
  token: string;
  port: number;
  /** The one address that the listener is bound to, as in a URL. Null: the page's own host will do. */
  host: string | null;
}
