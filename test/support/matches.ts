import { randomUUID } from 'node:crypto';
import { expect } from 'vitest';
import { openPage } from './browser.ts';
import { listening } from './friends.ts';
import { serve } from './serve.ts';

/** Adds the requests of matches to a client of any module. */
export async function asPlayer<Site extends { origin: string; get; post; status }>(site: Site) {
  const { id } = await site.status();
  const matches = async () => (await site.get('/games/matches.json')).json();
  const matchOf = async (match: string) => (await matches()).find((one) => one.id === match);
  const route = async (match: string, name: string) => {
    games.set(match, games.get(match) ?? (await matchOf(match)).game);
    return `/games/${games.get(match)}/${name}?${new URLSearchParams({ match, self: id })}`;
  };
  const games = new Map<string, string>();
  const send = async (match: string, update: unknown, updateId: string = randomUUID(), handed?: number) =>
    fetch(site.origin + (await route(match, 'updates')), {
      method: 'POST',
      headers: { origin: site.origin, referer: `${site.origin}/games` },
      body: JSON.stringify({ id: updateId, update, handed }),
    });
  const read = async (match: string) => {
    const response = await site.get(await route(match, 'updates'));
    return response.ok ? response.json() : {};
  };
  return {
    ...site,
    id: id as string,
    matches,
    /** Its row in matches.json. */
    match: matchOf,
    /** Gives the new match's id. */
    async newMatch(game: string, ...friends: { id: string }[]) {
      const response = await site.post('/games/new-match', [
        ['game', game],
        ...friends.map((one) => ['with', one.id]),
      ]);
      expect(response.status).toBe(302);
      return /match=(\w+)/.exec(response.headers.get('location'))[1];
    },
    /** Waits until the match is here, with at least this many updates. */
    hasMatch: (match: string, updates = 0) =>
      expect.poll(async () => (await matchOf(match))?.updates ?? -1).toBeGreaterThanOrEqual(updates),
    /** Sends an update as a page would. */
    send,
    /** The same for a game whose rules are on the peer. */
    move: (match: string, move: unknown, updateId?: string) =>
      send(match, { payload: { version: 1, move } }, updateId),
    read,
    say: (match: string, text: string, more = {}) => site.post('/games/say', { match, text, ...more }),
    claim: (match: string, more = {}) => site.post('/games/claim', { match, ...more }),
    /** The HTML of the match's shell. */
    shell: async (match: string) =>
      (await site.get(`/games/${(await matchOf(match)).game}?match=${match}`)).text(),
    updates: async (match: string) => (await read(match)).updates,
    /** What the page of such a game is given. */
    view: async (match: string) => (await read(match)).given,
    /** The match's shell in a new browser, and the game's frame in it. */
    async open(match: string, options: Parameters<typeof openPage>[0] = {}) {
      const { page, errors } = await openPage(options);
      await page.goto(`${site.origin}/games/${(await matchOf(match)).game}?match=${match}#play`);
      return { page, errors, frame: await (await page.waitForSelector('#play')).contentFrame() };
    },
  };
}

/** A real server with an embedded peer. After `stop()`, `restart()` brings it back on the same port and folder. */
export async function startPlayer(options: Parameters<typeof serve>[0] = {}) {
  let running = await serve(options);
  const args = [...(options.args ?? []), '--port', new URL(running.origin).port];
  return {
    ...(await asPlayer(running)),
    stop: (signal?: NodeJS.Signals) => running.stop(signal),
    async restart() {
      running = await serve({ ...options, args, dataDir: running.dataDir });
    },
  };
}

export type Player = Awaited<ReturnType<typeof startPlayer>>;

/**
 * Named players who all follow each other. Each dials the first one, or with `relay` only a further peer that plays no
 * part, so that any of them can be offline. `command` runs another build, as in `serve`.
 */
export async function startPlayers(names: string[], { relay = false, command = undefined as string[] } = {}) {
  const hub = await startPlayer({ args: await listening(), command });
  const args = ['--peer', (await hub.status()).address];
  const others = await Promise.all(names.slice(relay ? 0 : 1).map(() => startPlayer({ args, command })));
  const players = relay ? others : [hub, ...others];
  for (const [at, player] of players.entries()) await player.post('/peer/name', { name: names[at] });
  for (const one of [hub, ...others]) {
    for (const other of players) if (other !== one) await one.post('/peer/follow', { peer: other.id });
  }
  for (const player of players) {
    const shown = () => player.text('/games/with-friends');
    for (const name of names.filter((_, at) => players[at] !== player))
      await expect.poll(shown).toContain(name);
  }
  return { players, relay: hub };
}
