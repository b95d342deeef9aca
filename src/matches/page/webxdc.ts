// `window.webxdc`, as the module gives it to a page in a match, and to an .xdc. The build makes dist/webxdc.js of it.
import type { Webxdc } from '@webxdc/types';
import {
  byteSize,
  MAX_LARGE_UPDATE_BYTES,
  type MatchApi,
  type Member,
  type Obstacle,
  type ReceivedUpdate,
  type RulesListener,
  type SentUpdate,
  UPDATE_INTERVAL_MS,
} from '../../games/kit/webxdc.ts';
import { onChange, oneAtATime, REQUEST_MS, RETRY_MS, sleep } from './changes.ts';
import { Outbox } from './outbox.ts';
import { replaceStorage } from './storage.ts';
import { handOverLinks, importFiles, sendToChat, setTrouble, tellShell } from './to-shell.ts';
import type { MatchSetup, SendFailure, UpdatesResponse } from './wire.ts';

/** An update counts as seen once it has been on screen this long. */
const SEEN_MS = 300;
/** The statuses after which sending the same update again is of no use. */
const FINAL: Record<number, Obstacle | null> = { 400: null, 409: null, 410: 'left', 422: 'full' };
/** Why the peer does not publish for now, by the cause that it names. */
const PASSING: Record<string, Obstacle> = {
  slow: 'slow',
  diskFull: 'diskFull',
  restored: 'held',
  damagedLog: 'held',
};

/** A request that is no larger may outlast its page. */
const KEEPALIVE_UNITS = 20_000;

declare const MATCH_SETUP: MatchSetup;
const setup = MATCH_SETUP;
const { matchId, members } = setup;
const self = members[setup.me] as Member;
// The game may replace it.
const fetch = window.fetch.bind(window);
// Two accounts of one Oasis share a browser's storage.
const scope = `oasis-games.match.${self.addr}.${matchId}.`;
const outbox = new Outbox(`${scope}unsent.`);

const received: UpdatesResponse['updates'] = [];
const receivedIds = new Set<string>();
/** How far this page has read, in the module's present reading of the log. */
let position = { reading: '', after: 0 };
/** `serial` is the last that it has had, and `taken` how far it is through `received`. */
let listener: { onUpdate(update: ReceivedUpdate): void; serial: number; taken: number } | undefined;
/** A game that listens for this says it itself. */
let onOutbox: Parameters<MatchApi['setOutboxListener']>[0] = (unsent, cause) => {
  const isKept = cause === 'away' && unsent.length > 0;
  setTrouble(
    'moves',
    cause === 'full' || cause === 'left' ? `match.${cause}` : isKept ? 'match.kept' : undefined,
  );
};
let rulesListener: RulesListener | undefined;
let given: UpdatesResponse['given'];
/** Refusals that came before the game listened. */
const untold: string[] = [];
let obstacle: Obstacle | null = null;
let seen = 0;

function request(
  route: string,
  query: Record<string, string | number>,
  body?: object,
): Promise<Response | null> {
  const search = new URLSearchParams({ match: matchId, self: self.addr, ...query });
  const text = JSON.stringify(body);
  return fetch(`${location.origin}${setup.routes}${route}?${search}`, {
    ...(body && {
      method: 'POST',
      body: text,
      keepalive: text.length <= KEEPALIVE_UNITS,
      headers: { 'content-type': 'application/json' },
    }),
    redirect: 'error',
    // Oasis refuses a POST without one, and a page may have turned it off.
    referrerPolicy: 'same-origin',
    signal: AbortSignal.timeout(REQUEST_MS),
  }).catch(() => null);
}

function report(now: Obstacle | null = obstacle): void {
  obstacle = now;
  onOutbox(
    outbox.entries.map(({ update }) => update),
    obstacle,
  );
}

/** Resolves once the page has every update that the module had, however long the module is away. */
const catchUp = oneAtATime(async () => {
  for (let total = Number.POSITIVE_INFINITY; position.after < total; ) {
    const response = await request('updates', position);
    const answer: UpdatesResponse | null = response?.ok ? await response.json().catch(() => null) : null;
    if (!answer) {
      report('away');
      await sleep(RETRY_MS);
      continue;
    }
    ({ total, given } = answer);
    position = { reading: answer.reading, after: answer.updates.at(-1)?.serial ?? total };
    for (const id of given?.sent ?? []) receivedIds.add(`${self.addr} ${id}`);
    for (const update of answer.updates) take(update);
  }
  handOver();
});

function take(update: UpdatesResponse['updates'][number]): void {
  const name = `${update.from} ${update.id}`;
  // A module with no data folder cannot keep its order through a repair of the feed.
  const serial = Math.max(update.serial, (received.at(-1)?.serial ?? 0) + 1);
  if (!receivedIds.has(name)) received.push({ ...update, serial });
  receivedIds.add(name);
}

function handOver(): void {
  for (const { id } of outbox.entries) if (receivedIds.has(`${self.addr} ${id}`)) outbox.remove(id);
  if (given) rulesListener?.onView(given);
  while (listener && listener.taken < received.length) {
    const { id: _, ...update } = received[listener.taken++] as (typeof received)[number];
    if (update.serial <= listener.serial) continue;
    listener.serial = update.serial;
    try {
      listener.onUpdate({ ...structuredClone(update), max_serial: received.at(-1)?.serial ?? 0 });
    } catch (error) {
      // One update that the game cannot handle must not keep the later ones from it.
      reportError(error);
    }
  }
  const isLasting = obstacle === 'full' || obstacle === 'left';
  report(isLasting || outbox.entries.length > 0 ? obstacle : null);
  setTimeout(markSeen, SEEN_MS);
}

function markSeen(): void {
  if (document.hidden || position.after <= seen) return;
  seen = position.after;
  void request('seen', {}, { serial: seen });
}

/** Sends the outbox in its order. An update leaves it when it has come back from the log. */
const flush = oneAtATime(async () => {
  for (let entry = outbox.entries[0]; entry; entry = outbox.entries[0]) {
    const response = await request(
      'updates',
      {},
      { id: entry.id, update: entry.update, handed: entry.handed },
    );
    const final = FINAL[response?.status ?? 0];
    const { reason = '', waitMs = UPDATE_INTERVAL_MS }: SendFailure =
      (await response?.json().catch(() => null)) ?? {};
    if (response?.ok) {
      obstacle = null;
      if (outbox.entries[0] === entry) await catchUp();
      // It is published, and is held back behind updates that have not come.
      if (outbox.entries[0] === entry) await sleep(RETRY_MS);
    } else if (final !== undefined) {
      // The page learns how things stand before it is told that its move no longer fits.
      await catchUp();
      outbox.remove(entry.id);
      report(final);
      if (final === null) untold.push(response?.status === 409 ? reason : 'illegal');
      tellRefusals();
    } else if (response?.status === 429) {
      await sleep(waitMs);
    } else {
      report(PASSING[reason] ?? 'away');
      await sleep(RETRY_MS);
    }
  }
});

function tellRefusals(): void {
  for (const reason of rulesListener ? untold.splice(0) : []) rulesListener?.onRefused(reason);
}

const webxdc: MatchApi & Pick<Webxdc<unknown>, 'sendToChat' | 'importFiles'> = {
  sendToChat,
  importFiles,
  selfAddr: self.addr,
  selfName: self.name,
  matchId,
  members,
  sendUpdateMaxSize: MAX_LARGE_UPDATE_BYTES,
  sendUpdateInterval: UPDATE_INTERVAL_MS,
  sendUpdate(asGiven) {
    const update: SentUpdate = JSON.parse(JSON.stringify(asGiven ?? {}));
    if (update?.payload === undefined) throw new TypeError('An update needs a payload. It may be null');
    const size = byteSize(update);
    if (size > MAX_LARGE_UPDATE_BYTES)
      throw new RangeError(`An update may have ${MAX_LARGE_UPDATE_BYTES} bytes, not ${size}`);
    outbox.add(update, listener?.serial);
    report();
    void flush();
  },
  setUpdateListener(onUpdate, serial) {
    listener = { onUpdate, serial: Math.max(Math.trunc(Number(serial)) || 0, 0), taken: 0 };
    return catchUp();
  },
  setOutboxListener(onUnsent) {
    onOutbox = onUnsent;
    report();
  },
  setRulesListener(listening) {
    rulesListener = listening;
    tellRefusals();
  },
};

function start(): void {
  Object.assign(window, { webxdc });
  if (setup.storage !== undefined)
    replaceStorage(scope, setup.storage, async (changes) => (await request('storage', {}, changes))?.status);
  if (setup.isIsolated) listenToShell();
  else onChange(matchId, catchUp);
  document.addEventListener('visibilitychange', markSeen);
  void flush();
}

function listenToShell(): void {
  const hear = (event: MessageEvent): void => {
    if (event.source !== parent) return;
    // The game's own listeners expect no such message.
    event.stopImmediatePropagation();
    tellShell({ kind: 'here' });
    if (listener) void catchUp();
  };
  addEventListener('message', hear, { capture: true });
  tellShell({ kind: 'here' });
}

/** The page round this one, if the game has framed one of its own. */
function outerPage(): (Window & { webxdc: unknown }) | undefined {
  const outer = frameElement?.ownerDocument.defaultView;
  return outer && 'webxdc' in outer ? outer : undefined;
}

// A page may ask for this script twice.
if (!Object.hasOwn(window, 'webxdc')) {
  const outer = outerPage();
  if (outer) {
    for (const name of ['webxdc', 'localStorage', 'sessionStorage'] as const)
      Object.defineProperty(window, name, { get: () => outer[name] });
  } else start();
  if (setup.isIsolated) {
    handOverLinks();
    // For browsers that cannot be told to block it. This stops a careless game: a hostile one finds it in a new frame.
    for (const name of ['RTCPeerConnection', 'webkitRTCPeerConnection']) Reflect.deleteProperty(window, name);
  }
}
