// The shared screen's requests, which open, amend, find and close its room, and the saves that remember rooms.

import * as v from 'valibot';
import { SOCKET_PATH } from '../../../contract.ts';
import { hasServer } from '../../../kit/context.ts';
import { connectToRoom } from '../../../kit/party-socket.ts';
import { createRandom } from '../../../kit/random.ts';
import { randomId } from '../../../kit/random-id.ts';
import { openSave } from '../../../kit/saves.ts';
import type { Packs } from '../../engine/lobby.ts';
import { MODES } from '../../rules/cases.ts';
import { writingChoices } from '../lines/switch.tsx';
import { chosenPacks, preferences } from '../shared/settings.tsx';
import { SavedTitlesSchema } from '../titles/file.ts';
import { saveTitles } from '../titles/titles.tsx';

/** More than an evening plays, and little enough for one request however many packs are chosen. */
const MAX_CASES_PER_MODE = 200;
const TIMEOUT_MS = 10_000;
/** How often a server that does not answer is asked for a room. */
export const SEARCH_MS = 3000;

const HostedRoomSchema = v.object({
  code: v.string(),
  token: v.string(),
  port: v.number(),
  host: v.nullable(v.string()),
  /** The host's token as a player, used if they play on this screen. */
  seatToken: v.optional(v.string(), randomId),
});

export type HostedRoom = v.InferOutput<typeof HostedRoomSchema>;

/** The server's answer to a request that it turned down. */
export class RoomRefused extends Error {
  readonly status: number;
  readonly busyPort?: number;

  constructor(status: number, reply: { reason?: string; busyPort?: number } | null) {
    super(reply?.reason ?? `HTTP ${status}`);
    this.status = status;
    this.busyPort = reply?.busyPort;
  }
}

export const hostedRoomSave = openSave({ name: 'hosting', version: 1, schema: HostedRoomSchema });

export function isHosting(): boolean {
  return hasServer && hostedRoomSave.load() !== null;
}

/** The host and port of the room's WebSocket. */
export function socketHost({ host, port }: HostedRoom): string {
  return `${host ?? location.hostname}:${port}`;
}

/** Opens a room with the chosen settings, writing and packs. */
export function openRoom(): Promise<HostedRoom> {
  return request({ settings: preferences().settings, writing: writingChoices().party, ...sampleOfPacks() });
}

export function sendPacks({ code, token }: HostedRoom): Promise<unknown> {
  return request({ amends: { code, token }, ...sampleOfPacks() });
}

/**
 * The room with its current port, or null if it has closed. If the server does not answer, the same object.
 * The socket cannot tell that a room has closed, because the listener stops with its last room.
 */
export function findRoom(room: HostedRoom): Promise<HostedRoom | null> {
  const { code, token, seatToken } = room;
  return request({ amends: { code, token } }).then(
    (found) => ({ ...found, seatToken }),
    (error: Error) => (error instanceof RoomRefused && error.status === 404 ? null : room),
  );
}

/** The rooms that the host closed while their server was down. They come back with it, and would have no host. */
const closingSave = openSave({ name: 'closing', version: 1, schema: v.array(HostedRoomSchema) });

/** Closes the room once its server is back, from this page or, by `resumeClosing`, from a later one. */
export function closeLater(room: HostedRoom): void {
  closingSave.store([...(closingSave.load() ?? []), room]);
  void closeWhenFound(room);
}

export function resumeClosing(): void {
  if (hasServer) for (const room of closingSave.load() ?? []) void closeWhenFound(room);
}

async function closeWhenFound(room: HostedRoom): Promise<void> {
  const found = await findRoom(room);
  if (found && (found === room || !(await sendClose(found)))) {
    setTimeout(closeWhenFound, SEARCH_MS, room);
    return;
  }
  const others = (closingSave.load() ?? []).filter(({ token }) => token !== room.token);
  if (others.length > 0) closingSave.store(others);
  else closingSave.erase();
}

/** False if the room may still be open. */
function sendClose(room: HostedRoom): Promise<boolean> {
  const { code, token } = room;
  return new Promise((resolve) => {
    let isSent = false;
    const connection = connectToRoom(
      `ws://${socketHost(room)}${SOCKET_PATH}`,
      { code, token },
      ({ update, down, bye }) => {
        if (down || bye) {
          connection.close();
          resolve(bye === 'closed');
        } else if (update && !isSent) {
          isSent = true;
          connection.send({ type: 'close' });
        }
      },
    );
  });
}

function sampleOfPacks(): Packs {
  const packs = chosenPacks();
  const own = createRandom(Math.random()).shuffle(packs.cases);
  const cases = MODES.flatMap((wanted) =>
    own.filter(({ mode }) => mode === wanted).slice(0, MAX_CASES_PER_MODE),
  );
  return { ...packs, cases };
}

async function request(body: object): Promise<HostedRoom> {
  const response = await fetch('/games/tribunal/rooms', {
    method: 'POST',
    headers: { 'content-type': 'application/json' },
    body: JSON.stringify(body),
    signal: AbortSignal.timeout(TIMEOUT_MS),
  });
  const reply = await response.json().catch(() => null);
  // A room that fell idle leaves its titles, which may have been won while this page was away.
  if (v.is(SavedTitlesSchema, reply?.keepsake)) saveTitles(reply.keepsake);
  const read = v.safeParse(HostedRoomSchema, reply);
  if (!read.success) throw new RoomRefused(response.status, reply);
  return read.output;
}
