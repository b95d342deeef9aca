import { createHash } from 'node:crypto';
import { cpSync, mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { expect, onTestFinished } from 'vitest';
import { caseTexts } from '../../src/games/tribunal/case-texts.ts';
import { makeModelRequest } from '../../src/games/tribunal/commentary/model-request.ts';
import { summarize } from '../../src/games/tribunal/commentary/summary.ts';
import { viewFor } from '../../src/games/tribunal/index.ts';
import { OASIS_PATHS } from '../../src/hosts/oasis/paths.ts';
import { play } from '../games/tribunal/commentary/games.ts';
import { parsePage } from './page.ts';
import { CLI, clientOf, start, stopProcess, tempDir } from './serve.ts';

export const PRELOAD = resolve('dist/preload.cjs');

export function writeFiles(root: string, files: Record<string, string>) {
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), text);
  }
}

export function editFile(root: string, path: string, old: string | RegExp, replacement: string) {
  const text = readFileSync(join(root, path), 'utf8');
  const edited = text.replace(old, replacement);
  if (edited === text) throw new Error(`${path} does not hold ${old}`);
  writeFileSync(join(root, path), edited);
}

/** Every file's digest by its path. Links, such as the one to node_modules, are left out. */
export function digestsOf(root: string, folder = ''): Record<string, string> {
  const digests = readdirSync(join(root, folder), { withFileTypes: true }).map((entry) => {
    const path = join(folder, entry.name);
    if (entry.isDirectory()) return digestsOf(root, path);
    return (
      entry.isFile() && {
        [path]: createHash('sha256')
          .update(readFileSync(join(root, path)))
          .digest('hex'),
      }
    );
  });
  return Object.assign({}, ...digests);
}

/** The two files of a game of Oasis's own. A scoring one sends 42. */
export function hostGame(id: string, { scoring = true } = {}) {
  const form = `<form method="POST" action="/games/submit-score" target="_top">
    <input type="hidden" name="game" value="${id}"><input type="hidden" name="score" value="42"><button>Send</button></form>`;
  return {
    [`${OASIS_PATHS.games}/${id}/index.html`]: `<!doctype html><title>Page of ${id}</title>${scoring ? form : ''}`,
    [`${OASIS_PATHS.games}/${id}/thumbnail.svg`]:
      '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 400 220"/>',
  };
}

export function translations(language: string, texts: Record<string, string>) {
  const source = `module.exports = ${JSON.stringify({ [language]: texts })};`;
  return { [`${OASIS_PATHS.translations}/oasis_${language}.js`]: source };
}

/** The two stand-ins, by the version of Oasis whose habits each has. */
export const VERSIONS = ['0.9.6', '1.4.0'] as const;

export function configFile(config: object, version = '0.9.6') {
  const whole = { themes: { current: 'Dark-SNH' }, language: 'en', ...config };
  return { [version === '0.9.6' ? OASIS_PATHS.config : 'account-config.json']: JSON.stringify(whole) };
}

/** A new copy of a stand-in Oasis, with `files` written over it. */
export function installStandIn(files: Record<string, string> = {}, version = '0.9.6') {
  const root = tempDir();
  for (const part of ['common', version])
    cpSync(join(import.meta.dirname, 'stand-in-oasis', part), root, { recursive: true });
  symlinkSync(resolve('node_modules'), join(root, 'node_modules'));
  writeFiles(root, {
    ...configFile({ modules: { gamesMod: 'on', aiMod: 'off' } }, version),
    'src/AI/model.gguf': '',
    ...hostGame('zigzag'),
    ...hostGame('ecoinflow'),
    ...hostGame('lavalamp', { scoring: false }),
    [OASIS_PATHS.gamesView]: `exports.ids = ['zigzag', 'ecoinflow', 'lavalamp'];`,
    ...translations('en', {
      gamesZigZagTitle: 'Zig Zag',
      gamesZigZagDesc: 'Turn.',
      gamesTheFlowTitle: 'Flow',
    }),
    ...translations('es', { gamesZigZagTitle: 'Zigzagueo', gamesZigZagDesc: 'Gira.' }),
    ...files,
  });
  return root;
}

/** Starts a program that runs an Oasis, with no settings but the test's, and phones on loopback. */
export function launchOasis(command: string[], { env = {}, cwd = '.' } = {}) {
  const unset = Object.keys(process.env).filter((name) => /^(OASIS_|ssb_|XDG_)/i.test(name));
  const clean = Object.fromEntries(unset.map((name) => [name, undefined]));
  const running = start(command, { cwd, env: { ...clean, OASIS_GAMES_PARTY_LISTEN: '127.0.0.1:0', ...env } });
  // Runs before `start`'s SIGKILL, which the command could not pass on to its child.
  onTestFinished(() => stopProcess(running.child));
  return running;
}

/** Requests as a page of this Oasis would make them. */
export function visitorOf(origin: string) {
  const client = clientOf(origin);
  const referer = `${origin}/games`;
  const post = (path: string, fields, headers = {}) => client.post(path, fields, { referer, ...headers });
  return {
    ...client,
    post,
    page: async (path: string, headers = {}) => parsePage(await client.text(path, headers)),
    submit: (game: string, score: unknown, headers = {}) =>
      post('/games/submit-score', { game, score }, headers),
    postJson: (path: string, body: unknown = {}) =>
      fetch(origin + path, {
        method: 'POST',
        headers: { referer, 'content-type': 'application/json' },
        body: JSON.stringify(body),
      }),
  };
}

/** The stand-in, by default under `oasis-games oasis`. Pass `env.HOME` to come back to the same feed. */
export async function startStandIn({
  version = '0.9.6',
  root = installStandIn({}, version),
  args = [] as string[],
  env = {},
  command = [process.execPath, CLI, 'oasis', root, ...args],
  cwd = '.',
} = {}) {
  const running = launchOasis(command, { env, cwd });
  const visitor = visitorOf(await running.printed(/http:\/\/127\.0\.0\.1:\d+/));
  return {
    ...running,
    ...visitor,
    root,
    /** Calls a method of its own peer, once for each argument. */
    peer: async (method: string, ...calls: unknown[]) =>
      (await visitor.postJson(`/peer/${method}`, calls)).json(),
    /** The content of each message of the user's. */
    published: async () => (await (await visitor.get('/feed')).json()).map(({ value }) => value.content),
    /** Ends it as its own menu would, with its log on the disk. */
    close: async () => (await visitor.postJson('/close')) && running.ended,
    /** Gives a visitor of the backend that 1.x starts next. */
    switchAccount: async (account: string) => {
      const origins = () => running.output.stdout.match(/http:\/\/127\.0\.0\.1:\d+/g);
      const { length } = origins();
      await visitorOf(origins().at(-1)).postJson(`/switch/${account}`);
      await expect.poll(origins).toHaveLength(length + 1);
      return visitorOf(origins().at(-1));
    },
    /** Its lines on standard error, once it has been stopped. The shell's own report of that is left out. */
    warnings: async () => {
      await stopProcess(running.child);
      return (await running.ended).stderr.split('\n').filter((line) => line && !line.includes('Terminated'));
    },
  };
}

/** What Tribunal's page would send to the commentator. */
export function anyBriefing() {
  const [opening] = play([{ votes: [1, 0, 1, 1] }]);
  return makeModelRequest(summarize(viewFor(opening, null)), caseTexts('en', []), 'en');
}
