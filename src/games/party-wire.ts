// What a page and the party listener say to each other. docs/party.md describes each message.

export const SOCKET_PATH = '/socket';
export const CODE_LENGTH = 4;

/** A code as a person typed it: in any case, with stray spaces, or in a keyboard's full-width letters. */
export function parseCode(typed: string): string {
  return typed.normalize('NFKC').replace(/\s/g, '').toUpperCase();
}

export type Role = 'host' | 'player' | 'watcher';

/** Only `act` and `leave` are open to a player. */
export type Command<Action = unknown> =
  | { type: 'act'; step: number; action: Action }
  | { type: 'leave' }
  | { type: 'remove'; seat: string }
  | { type: 'lock'; on: boolean }
  | { type: 'pause'; on: boolean }
  | { type: 'close' };

/** A known token resumes its place. With an alias, a new token asks for one. */
export interface Entry {
  type: 'enter';
  code: string;
  token: string;
  alias?: string;
}

/** `seq` counts a token's commands from 1. One that is not above the last is a repeat, and does nothing. */
export type PageMessage<Action = unknown> = Entry | { type: 'ping' } | (Command<Action> & { seq: number });

export interface Update<View = unknown, Hand = unknown> {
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
}

export type ListenerMessage<View = unknown, Hand = unknown, GameRefusal = string> =
  | Update<View, Hand>
  | { type: 'pong' }
  /** For the host only: where phones can join, best guess first. */
  | { type: 'addresses'; joinUrls: string[] }
  /** The socket stays open. */
  | { type: 'refused'; reason: PartyRefusal | GameRefusal }
  /** The socket closes next. */
  | { type: 'bye'; reason: PartyRefusal | GameRefusal };

export type PartyRefusal =
  | 'badMessage'
  | 'busy'
  | 'closed'
  | 'hostOnly'
  | 'idle'
  | 'left'
  | 'locked'
  | 'noRoom'
  | 'noSeat'
  | 'packed'
  | 'paused'
  | 'removed'
  | 'replaced'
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
