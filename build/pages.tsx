// Builds what browsers load: each game's page, its page for phones, and the module's scripts and stylesheet.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { type BuildFailure, type BuildOptions, build } from 'esbuild';
import { minify } from 'html-minifier-terser';
import { renderToString } from 'preact-render-to-string';
import { WEBXDC_TAG } from '../src/games/kit/webxdc.ts';
import type { ShippedApps } from './apps.ts';
import { BuildError } from './error.ts';
import type { Files } from './output.ts';
import { hasSource, type RegistryEntry } from './registry.ts';
import { findOutsideLoad } from './self-contained.ts';

/** The oldest browsers that pages are built for, as the README says. Firefox has had `:has()` since 121. */
const BROWSERS: string[] = ['chrome111', 'firefox121', 'safari16.4'];

const SCRIPT = {
  write: false,
  bundle: true,
  minify: true,
  format: 'iife',
  target: ['es2022', ...BROWSERS],
  charset: 'utf8',
  legalComments: 'none',
} satisfies BuildOptions;

export interface Project {
  root: string;
  games: RegistryEntry[];
}

const ENTRY_FILES = { game: 'main.tsx', phone: 'phone.tsx', exported: 'main.tsx' };

/** The files of games/: each game's page and thumbnail. */
export async function buildGames(project: Project, apps: ShippedApps): Promise<Files> {
  const { root, games } = project;
  const files: Files = new Map();
  for (const game of games) {
    const { id } = game;
    const source = (file: string): Buffer => readFileSync(join(root, 'src/games', id, file));
    const app = apps.get(id);
    if (app) files.set(`${id}/app.xdc`, app.bytes);
    else {
      const page = hasSource(root, id, 'main.tsx')
        ? await bundlePage(project, game, 'game')
        : source('index.html');
      refuseOutsideLoads(id, 'its page', String(page).replace(WEBXDC_TAG, ''));
      files.set(`${id}/index.html`, page);
    }
    const thumbnail = app && !hasSource(root, id, 'thumbnail.svg') ? app.thumbnail : source('thumbnail.svg');
    refuseOutsideLoads(id, 'thumbnail.svg', String(thumbnail));
    if (!/<svg\b[^>]*\bviewBox=["']0[ ,]+0[ ,]+400[ ,]+220["']/.test(String(thumbnail))) {
      throw new BuildError(id, 'thumbnail.svg must be an <svg> with viewBox="0 0 400 220"');
    }
    files.set(`${id}/thumbnail.svg`, thumbnail);
  }
  return files;
}

/** The pages that the party listener serves to phones, for games that have a phone.tsx. */
export async function buildPhonePages(project: Project): Promise<Files> {
  const { root, games } = project;
  const files: Files = new Map();
  for (const game of games.filter(({ id }) => hasSource(root, id, ENTRY_FILES.phone))) {
    const page = await bundlePage(project, game, 'phone');
    refuseOutsideLoads(game.id, "its phone's page", page);
    files.set(`phone/${game.id}.html`, page);
  }
  return files;
}

/** A kit game's page for an .xdc. */
export function buildExportedPage(project: Project, game: RegistryEntry): Promise<string> {
  return bundlePage(project, game, 'exported');
}

/** A script that the module serves, or puts into a match's page. */
export async function buildScript(root: string, entry: string): Promise<string> {
  const { outputFiles } = await build({ ...SCRIPT, absWorkingDir: root, entryPoints: [entry] });
  return outputFiles[0]?.text ?? '';
}

function refuseOutsideLoads(id: string, what: string, markup: string): void {
  const address = findOutsideLoad(markup);
  if (address) throw new BuildError(id, `${what} loads ${address} from outside itself`);
}

async function bundlePage({ root }: Project, game: RegistryEntry, kind: PageParts['kind']): Promise<string> {
  const { outputFiles } = await build({
    absWorkingDir: root,
    stdin: {
      // The kit's styles come first, so that a game's own win over them.
      contents: `import './kit/kit.css'; import './${game.id}/${ENTRY_FILES[kind]}';`,
      resolveDir: join(root, 'src/games'),
    },
    outfile: 'page.js',
    ...SCRIPT,
    logLevel: 'silent',
    loader: { '.svg': 'dataurl', '.png': 'dataurl' },
  }).catch(({ errors: [first] }: BuildFailure) => {
    throw new BuildError(game.id, `${first?.location?.file}:${first?.location?.line}: ${first?.text}`);
  });
  const output = (ending: string): string =>
    outputFiles.find(({ path }) => path.endsWith(ending))?.text ?? '';
  const html = renderDocument({ game, kind, script: output('.js'), style: output('.css') });
  return `${await minify(html, { collapseWhitespace: true, collapseBooleanAttributes: true })}\n`;
}

interface PageParts {
  game: RegistryEntry;
  /** Only a `game` page has a way back to the lobby and a form for its score. */
  kind: keyof typeof ENTRY_FILES;
  script: string;
  style: string;
}

/** The top bar and the score form are plain markup, because Oasis finds a scoring game by its form. */
function renderDocument({ game, kind, script, style }: PageParts): string {
  const body = renderToString(
    <>
      <header id="topbar">
        {kind === 'game' && (
          <a href="/games" target="_top">
            ← Back
          </a>
        )}
        <h1 dir="auto">{game.title}</h1>
        <div id="tools" />
      </header>
      <div id="notices" role="alert" />
      <main id="game" />
      <div id="announcer" class="visually-hidden" aria-live="polite" />
      {kind === 'game' && game.scoring && (
        <div id="scoreSubmit" hidden>
          <form method="POST" action="/games/submit-score" target="_top">
            <input type="hidden" name="game" value={game.id} />
            <input type="hidden" id="scoreInput" name="score" value="0" />
            <button type="submit" class="primary">
              Submit score to the Hall of Fame
            </button>
          </form>
        </div>
      )}
      <noscript>This game needs JavaScript.</noscript>
    </>,
  );
  return `<!doctype html>
<html lang="en" data-game="${game.id}" ${kind === 'exported' ? 'data-exported ' : ''}translate="no">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
${renderToString(<title>{game.title}</title>)}
<link rel="icon" href="data:,">
<style>${style}</style>${kind === 'exported' ? '<script src="webxdc.js"></script>' : ''}
</head>
<body>${body}<script>${script}</script></body>
</html>`;
}

/**
 * The stylesheet of the lobby, the shell and the hall. Oasis's themes style bare elements with
 * `!important`, and only an important declaration inside a cascade layer outranks those.
 */
export async function buildStylesheet(root: string): Promise<string> {
  const { outputFiles } = await build({
    absWorkingDir: root,
    entryPoints: ['src/module/styles/index.css'],
    write: false,
    bundle: true,
    target: BROWSERS,
    charset: 'utf8',
  });
  return `@layer oasis-games {\n${outputFiles[0]?.text.replace(/;$/gm, ' !important;')}}\n`;
}
