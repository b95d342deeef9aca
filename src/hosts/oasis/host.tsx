// What the module borrows from the running Oasis. Each part is an extra, tried once at the start: when one is gone
// or has changed, a line on standard error says so, and the module does without it.
import { randomUUID } from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { renderToString } from 'preact-render-to-string';
import coerce from 'semver/functions/coerce.js';
import satisfies from 'semver/functions/satisfies.js';
import * as v from 'valibot';
import { load } from '../../data/package.ts';
import { attempt } from '../../games/kit/attempt.ts';
import type { Host } from '../../module/options.ts';
import { plainDocument } from '../../module/send-page.tsx';
import { findModel } from './ai.ts';
import { discoverGames } from './games.ts';
import { OASIS_PATHS, warnMissingExtra } from './paths.ts';
import { placeInTopBar } from './top-bar.tsx';

interface Views {
  template(title: string, content: string): string;
  setLanguage(language: string): void;
  userLink(id: string, name: string): { outerHTML: string };
}

const Text = v.fallback(v.optional(v.string()), undefined);
const Config = v.object({
  language: Text,
  pmVisibility: Text,
  themes: v.fallback(v.object({ current: Text }), {}),
  modules: v.fallback(v.object({ gamesMod: Text, aiMod: Text }), {}),
});
type Config = v.InferOutput<typeof Config>;

/** Oasis adds this while its media player runs. */
const META_REFRESH = /<meta\b[^>]*\bhttp-equiv=["']?refresh\b[^>]*>/gi;

const ANY_FEED = `@${'A'.repeat(43)}=.ed25519`;

export function makeHost(root: string, isPublic: boolean): Host {
  const version = versionOf(root);
  const config = findConfig(root);
  const viewsPath = join(root, OASIS_PATHS.views);
  const views: Views | undefined = attempt(() => load(viewsPath));
  const model = findModel(root, version);
  // Oasis 1.x no longer sets or clears these cookies, so one that is left from before must not win.
  const ignoresCookies = satisfies(version, '>=1');
  return {
    isPublic,
    ignoresCookies,
    games:
      attempt(() => discoverGames(root)) ??
      warnMissingExtra("Oasis's games", join(root, OASIS_PATHS.games), 'Only ours are listed'),
    gamesLast: true,
    frame: findFrame(views, viewsPath),
    authorLink: findAuthorLink(views, viewsPath),
    notify: findNotify(root, version),
    language: () => config().language,
    theme: () => config().themes.current,
    // An invitation is a private message, so Oasis's choice of whose those are shown holds for it.
    invitationsFrom() {
      const { pmVisibility } = config();
      return pmVisibility === 'mutuals' || pmVisibility === 'following' ? pmVisibility : 'anyone';
    },
    languageModel: () => (config().modules.aiMod === 'on' ? model() : undefined),
    isSwitchedOn({ cookies }) {
      const { gamesMod = 'on' } = config().modules;
      return gamesMod !== 'off' && ((!ignoresCookies && cookies.get('gamesMod')) || gamesMod) === 'on';
    },
  };
}

function versionOf(root: string): string {
  const stated = attempt(() => coerce(load(join(root, OASIS_PATHS.manifest)).version)?.version);
  return stated ?? (existsSync(join(root, OASIS_PATHS.accounts)) ? '1.4.0' : '0.9.6');
}

/** Gives a reader, to be called each time: Oasis's settings page rewrites the configuration. */
function findConfig(root: string): () => Config {
  const [readerPath, filePath] = [join(root, OASIS_PATHS.configReader), join(root, OASIS_PATHS.config)];
  const reader = attempt(() => load(readerPath));
  const read = (): Config | undefined =>
    attempt(() => v.parse(Config, reader?.getConfig?.() ?? JSON.parse(readFileSync(filePath, 'utf8'))));

  const first = read();
  const path = reader ? readerPath : filePath;
  if (!first)
    warnMissingExtra("Oasis's configuration", path, "The games are dark, and speak the browser's language");
  if (first && !first.themes.current) warnMissingExtra("Oasis's theme", path, 'The games are dark');
  if (first && !first.language) warnMissingExtra("Oasis's language", path, "The games speak the browser's");
  return () => read() ?? v.parse(Config, {});
}

/** Oasis's element builder lets no HTML through, so it draws its frame round a marker, which our page replaces. */
function findFrame(views: Views | undefined, path: string): Host['frame'] {
  const marker = randomUUID();
  const draw = (title: string): string | undefined =>
    attempt(() => {
      const page = views?.template(title, marker);
      return page?.includes(marker) ? page : undefined;
    });
  const sample = draw('');
  if (!sample)
    return warnMissingExtra("Oasis's frame, template(title, text),", path, 'The games draw their own');
  if (placeInTopBar(sample) < 0)
    warnMissingExtra("Oasis's top bar, top-bar-left,", path, 'It shows no link to the matches that wait');
  if (typeof views?.setLanguage !== 'function')
    warnMissingExtra('setLanguage', path, "Oasis's menu keeps its language");

  return (page) => {
    // Oasis keeps its language in a global, which another request may have changed since this one began.
    attempt(() => views?.setLanguage(page.language));
    const framed = draw(page.title);
    const kept = page.html.includes('<iframe') ? framed?.replace(META_REFRESH, '') : framed;
    return kept?.replace(marker, () => page.html) ?? plainDocument(page);
  };
}

function findNotify(root: string, version: string): Host['notify'] {
  const path = join(root, OASIS_PATHS.notifications);
  const notify = attempt(() => load(path).notify);
  // Oasis drops a notification whose key it has had in the last minute, which a quick second turn must not be.
  if (typeof notify === 'function') return ({ title, text }) => notify(title, text, randomUUID());
  if (existsSync(path) || satisfies(version, '>=1.4'))
    warnMissingExtra("Oasis's notifications, notify,", path, 'Only the browser tells of a turn');
  return undefined;
}

function findAuthorLink(views: Views | undefined, path: string): Host['authorLink'] {
  // Oasis writes the @ itself. Given no name, it would look up one that public mode has withheld.
  const itsLink = (id: string, name: string): string | undefined =>
    attempt(() => views?.userLink(id, name.replace(/^@(?=.)/, '')).outerHTML);
  // With the whole file gone, the line about the frame has said enough.
  if (views && !itsLink(ANY_FEED, 'name')) warnMissingExtra('userLink', path, 'Authors get a plain link');
  return (id, name) =>
    itsLink(id, name) ?? renderToString(<a href={`/author/${encodeURIComponent(id)}`}>{name}</a>);
}
