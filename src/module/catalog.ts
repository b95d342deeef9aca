import type { AddedApp, AppStore } from '../apps/store.ts';
import { packageFile } from '../data/package.ts';
import type { GameServer, Listing, Translated } from '../games/contract.ts';
import type { Language } from '../games/kit/languages.ts';
import { GAMES, type GameId, WEBXDC_GAMES, XDC_GAMES } from '../generated/registry.ts';
import { SERVERS } from '../generated/servers.ts';
import type { Host } from './options.ts';

export const VALID_GAMES: ReadonlySet<GameId> = new Set(GAMES.map(({ id }) => id));

export const GAMES_A_PAGE = 24;

export interface Game extends Listing {
  /** False for a game that the host serves. */
  ours: boolean;
  server: GameServer;
  /** Set for an .xdc, added or shipped. It runs only at an origin of its own. */
  xdc?: { path: string; wantsLeft: boolean };
  /** Set for a game that the user has added as an .xdc. */
  added?: AddedApp;
}

/** Every game by its id, in lobby order. The lobby, the shell and the hall all read this one list. */
export type Catalog = ReadonlyMap<string, Game>;

/** A host's game with one of our ids gives its place to ours. Added games come last, and come and go with `apps`. */
export function makeCatalog({ games: hostGames = [], gamesLast }: Host, apps: AppStore): Catalog {
  const theirs = hostGames.map((game): Game => ({ ...game, ours: false, server: {} }));
  const ours = GAMES.map(shippedGame);
  // In a Map, the first entry for an id gives the place and the last gives the value.
  const catalog = new Map([...(gamesLast ? ours : []), ...theirs, ...ours].map((game) => [game.id, game]));
  apps.onChange(() => {
    for (const { id, added } of catalog.values()) if (added) catalog.delete(id);
    for (const app of apps.all()) catalog.set(app.id, addedGame(app, apps.pathOf(app.id)));
  });
  return catalog;
}

function shippedGame(game: Listing): Game {
  const manifest = XDC_GAMES.get(game.id);
  const xdc = manifest && { ...manifest, path: packageFile('games', game.id, 'app.xdc') };
  return { ...game, ours: true, server: SERVERS.get(game.id) ?? {}, xdc };
}

function addedGame(added: AddedApp, path: string): Game {
  const { id, name, description, friends, wantsLeft } = added;
  const words = { title: { en: name }, description: { en: description } };
  return { id, ...words, scoring: true, friends, ours: true, server: {}, xdc: { path, wantsLeft }, added };
}

/** A finished page that asks for webxdc.js cannot run without a match. */
export function needsMatch({ id, ours }: Game): boolean {
  return ours && WEBXDC_GAMES.includes(id);
}

export function inLanguage(text: Translated, language: Language): string {
  return text[language] ?? text.en;
}

/** The games whose title and description hold the query's words. */
export function search(catalog: Catalog, query: string, language: Language): Game[] {
  if (query === '') return [...catalog.values()];
  return [...catalog.values()].filter(({ title, description }) =>
    contains(`${inLanguage(title, language)} ${inLanguage(description, language)}`, query),
  );
}

/** Whether a text holds every word that was typed in a search box, whatever their order, case and accents. */
export function contains(text: string, query: string): boolean {
  const simplify = (one: string): string =>
    one
      .normalize('NFD')
      .replace(/[\u0300-\u036f]/g, '')
      .toLowerCase();
  const simple = simplify(text);
  return simplify(query)
    .split(/\s+/)
    .every((word) => simple.includes(word));
}
