// A page's connection to a party room. partysocket reconnects it. This notices a dead socket with pings, and
// sends each command again until the server has dealt with it. The messages are in ../contract.ts.

import ReconnectingSocket from 'partysocket/ws';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import * as v from 'valibot';
import {
  type Command,
  type Entry,
  type ListenerMessage,
  type PageMessage,
  type PartyRefusal,
  type RoomReport,
  SOCKET_PATH,
} from '../contract.ts';
import { openSave } from './saves.ts';

/** The silence after which a ping is sent, and the time that a ping or a new socket gets to be answered. */
const PING_MS = 5000;
/** The time that a ping gets after a sleep or a change of network, when the socket is probably dead. */
const PING_AFTER_WAKE_MS = 1500;
const RECONNECTION = {
  minReconnectionDelay: 200,
  reconnectionDelayGrowFactor: 5,
  maxReconnectionDelay: 3000,
  connectionTimeout: PING_MS,
  // Its queue would send commands ahead of `enter`.
  maxEnqueuedMessages: 0,
};
/** After this many failed attempts in a row, which take half a minute or more, the room may be gone. */
const FAILURES_UNTIL_LOST = 12;
/** How often a removed player's page asks whether the host has let them in again. */
const READMISSION_MS = 3000;
/** `tooLate` is about a moment, so nothing in the room's state would ever end it. */
const TOO_LATE_MS = 5000;
/**
 * Only the latest commands are kept for resending, so that they stay under the server's limit for one burst.
 */
const MAX_PENDING = 20;
/** The server closes the socket with these too, but a later attempt may succeed. */
const TEMPORARY_REFUSALS: readonly string[] = ['busy', 'tooFast'] satisfies PartyRefusal[];

/** The types that a game puts into the party's messages. */
export interface PartyProtocol {
  view: unknown;
  hand: unknown;
  action: unknown;
  /** The game's own refusals, beside the party's. */
  refusal: string;
}

/** The room to enter. A known token resumes its seat; a new one needs an alias. */
export type JoinRequest = Omit<Entry, 'type'>;

export interface SocketState<Game extends PartyProtocol> {
  /** The latest update, or null before the first. */
  update: RoomReport<Game['view'], Game['hand']> | null;
  /** When that update came, by `performance.now()`. */
  updatedAt: number;
  /** For the host only: the addresses at which phones can join. */
  joinUrls: string[];
  /** True once a first attempt to reconnect has failed, so that a short drop is never shown. */
  down: boolean;
  /** True once it has been down for long. A listener stops with its last room, so nothing may ever answer. */
  lost: boolean;
  /** True while the host is being asked for the seat that the request claims. */
  claiming: boolean;
  /**
   * A player's latest move, until the room has dealt with it. It survives a reload, and waits for the end of a
   * pause.
   */
  unsent: Move<Game['action']> | null;
  /** Why the last command was refused, for as long as that may still hold. */
  refusal: Game['refusal'] | PartyRefusal | null;
  /** Why the server ended the connection. Only `removed` can be undone, by the host. */
  bye: Game['refusal'] | PartyRefusal | null;
}

const NOT_CONNECTED = {
  update: null,
  updatedAt: 0,
  joinUrls: [],
  down: false,
  lost: false,
  claiming: false,
  unsent: null,
  refusal: null,
  bye: null,
};

interface Move<Action> {
  step: number;
  action: Action;
  /** Null while a pause holds it back. */
  seq: number | null;
}

const unsentSave = openSave({
  name: 'unsent',
  version: 1,
  schema: v.object({
    code: v.string(),
    token: v.string(),
    move: v.object({ step: v.number(), action: v.unknown(), seq: v.nullable(v.number()) }),
  }),
});

export interface PartySocket<Game extends PartyProtocol> extends SocketState<Game> {
  send(command: Command<Game['action']>): void;
  /** Sends a move for the phase that is on screen. If that phase is over, it is refused as `tooLate`. */
  act(action: Game['action']): void;
}

/** A socket that has had an update. */
export type JoinedSocket<Game extends PartyProtocol> = PartySocket<Game> & {
  update: RoomReport<Game['view'], Game['hand']>;
};

export function isJoined<Game extends PartyProtocol>(
  socket: PartySocket<Game>,
): socket is JoinedSocket<Game> {
  return socket.update !== null;
}

/**
 * Connects to `host`, which includes the port. Each new `request` object opens a new connection; null opens
 * none.
 */
export function usePartySocket<Game extends PartyProtocol>(
  host: string,
  request: JoinRequest | null,
): PartySocket<Game> {
  const [state, setState] = useState<SocketState<Game>>(NOT_CONNECTED);
  const connection = useRef<Connection<Game> | null>(null);
  useLayoutEffect(() => {
    setState(NOT_CONNECTED);
    connection.current = request && connectToRoom<Game>(`ws://${host}${SOCKET_PATH}`, request, setState);
    return connection.current?.close;
  }, [host, request]);

  const send: PartySocket<Game>['send'] = (command) => connection.current?.send(command);
  // A ref, because `act` may be called long after it was handed out, as when a question has been answered.
  const shownStep = useRef(0);
  shownStep.current = state.update?.step ?? 0;
  return { ...state, send, act: (action) => send({ type: 'act', step: shownStep.current, action }) };
}

export interface Connection<Game extends PartyProtocol> {
  send(command: Command<Game['action']>): void;
  close(): void;
}

/** What `usePartySocket` is built on, for code outside a component. */
export function connectToRoom<Game extends PartyProtocol>(
  url: string,
  firstRequest: JoinRequest,
  onChange: (state: SocketState<Game>) => void,
): Connection<Game> {
  let request = firstRequest;
  let state: SocketState<Game> = NOT_CONNECTED;
  let socket: ReconnectingSocket | null = null;
  let pending: (Command & { seq: number })[] = [];
  let seq = 0;
  let failures = 0;
  let timer: ReturnType<typeof setTimeout> | undefined;
  let refusalTimer: ReturnType<typeof setTimeout> | undefined;
  /** A refusal comes just before the update that acknowledges its command. */
  let isJustRefused = false;
  /** How far the date was ahead of the monotonic clock at the last update. */
  let dateOffset = Date.now() - performance.now();

  function restoreUnsent(): void {
    const saved = unsentSave.load();
    if (saved?.code !== request.code || saved.token !== request.token) return;
    const { move } = saved;
    if (move.seq !== null) pending = [{ type: 'act', ...move, seq: move.seq }];
    seq = move.seq ?? 0;
    change({ unsent: move });
  }

  function setUnsent(move: Move<Game['action']> | null): void {
    if (move) unsentSave.store({ code: request.code, token: request.token, move });
    else if (state.unsent) unsentSave.erase();
    change({ unsent: move });
  }

  /** Starts at once, with a new socket: one that is waiting for its next attempt cannot be hurried. */
  function connect(): void {
    dropSocket();
    socket = new ReconnectingSocket(url, null, RECONNECTION);
    socket.onopen = () => {
      post({ type: 'enter', ...request });
      pending.forEach(post);
      expectReply(PING_MS);
    };
    socket.onmessage = ({ data }) => receive(JSON.parse(data));
    socket.onclose = () => {
      clearTimeout(timer);
      if (failures > 0) change({ down: true, lost: failures >= FAILURES_UNTIL_LOST });
      failures++;
    };
  }

  function receive(message: ListenerMessage<Game['view'], Game['hand'], Game['refusal']>): void {
    setTimer(PING_MS, () => ping(PING_MS));
    if (message.type === 'update') receiveUpdate(message);
    if (message.type === 'addresses') change({ joinUrls: message.joinUrls });
    if (message.type === 'claiming') {
      failures = 0;
      change({ claiming: true, down: false, lost: false });
    }
    if (message.type === 'refused') receiveRefusal(message.reason);
    if (message.type === 'bye') receiveBye(message.reason);
  }

  function receiveRefusal(refusal: string): void {
    isJustRefused = true;
    // Only the room knows which moves a pause holds back.
    if (refusal === 'paused' && state.unsent) setUnsent({ ...state.unsent, seq: null });
    else change({ refusal });
    clearTimeout(refusalTimer);
    if (refusal === 'tooLate') refusalTimer = setTimeout(() => change({ refusal: null }), TOO_LATE_MS);
  }

  function receiveBye(reason: string): void {
    if (TEMPORARY_REFUSALS.includes(reason)) {
      change({ refusal: reason });
      return;
    }
    if (reason === 'removed') dropSocket();
    else close();
    pending = [];
    // The tab that took over may be sending the same move.
    if (reason !== 'replaced') setUnsent(null);
    change({ ...NOT_CONNECTED, bye: reason });
    if (reason === 'removed') setTimer(READMISSION_MS, connect);
  }

  function receiveUpdate(update: RoomReport<Game['view'], Game['hand']>): void {
    // Without the alias, a reconnection can only resume the seat, and never takes back one that was given up.
    request = { code: request.code, token: request.token };
    failures = 0;
    dateOffset = Date.now() - performance.now();
    seq = Math.max(seq, update.seq);
    pending = pending.filter((command) => command.seq > update.seq);
    const refusal = isJustRefused || refusalHolds(update) ? state.refusal : null;
    isJustRefused = false;
    change({
      update,
      updatedAt: performance.now(),
      down: false,
      lost: false,
      claiming: false,
      refusal,
      bye: null,
    });

    const { unsent } = state;
    if (!unsent) return;
    if (unsent.seq === null && !update.paused)
      send({ type: 'act', step: unsent.step, action: unsent.action });
    else if (unsent.seq !== null && unsent.seq <= update.seq) setUnsent(null);
  }

  /** A player's refusal holds for the phase. The host's is about the room, so any change to that may end it. */
  function refusalHolds({ role, step, paused }: RoomReport): boolean {
    if (role === 'host' || TEMPORARY_REFUSALS.includes(state.refusal ?? '')) return false;
    return step === state.update?.step && paused === state.update.paused;
  }

  function send(command: Command): void {
    const move =
      command.type === 'act' && state.update?.role === 'player'
        ? { step: command.step, action: command.action }
        : null;
    change({ refusal: null });
    const numbered = { ...command, seq: ++seq };
    pending = [...pending, numbered].slice(-MAX_PENDING);
    if (move) setUnsent({ ...move, seq });
    post(numbered);
  }

  function ping(timeout: number): void {
    post({ type: 'ping' });
    expectReply(timeout);
  }

  /** A browser can take minutes to notice that a socket is dead, so one that does not answer is replaced. */
  function expectReply(timeout: number): void {
    setTimer(timeout, () => socket?.reconnect());
  }

  function onWake(): void {
    if (document.hidden) return;
    // The monotonic clock may stand still while a device sleeps. A new socket brings the time that is left.
    const hasSlept = Math.abs(Date.now() - performance.now() - dateOffset) > 1000;
    if (socket?.readyState === ReconnectingSocket.OPEN && !hasSlept) ping(PING_AFTER_WAKE_MS);
    else connect();
  }

  function close(): void {
    dropSocket();
    clearTimeout(refusalTimer);
    removeEventListener('online', onWake);
    document.removeEventListener('visibilitychange', onWake);
  }

  function dropSocket(): void {
    clearTimeout(timer);
    if (socket) Object.assign(socket, { onmessage: null, onclose: null }).close();
    socket = null;
  }

  function post(message: PageMessage): void {
    socket?.send(JSON.stringify(message));
  }

  /** There is one timer, so setting it cancels whatever it was set for. */
  function setTimer(ms: number, run: () => void): void {
    clearTimeout(timer);
    timer = setTimeout(run, ms);
  }

  function change(changed: Partial<SocketState<Game>>): void {
    state = { ...state, ...changed };
    onChange(state);
  }

  addEventListener('online', onWake);
  document.addEventListener('visibilitychange', onWake);
  restoreUnsent();
  connect();
  return { send, close };
}
