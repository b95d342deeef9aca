import { readdirSync, readFileSync } from 'node:fs';
import { posix, sep } from 'node:path';
import { expect, test } from 'vitest';

/** The folders of src/, and the others that each may import. */
const LAYERS = {
  cli: ['hosts', 'module', 'apps', 'saves', 'ssb', 'data', 'games'],
  hosts: ['module', 'hall', 'ssb', 'data', 'games', 'generated'],
  module: ['apps', 'hall', 'matches', 'party', 'puzzles', 'saves', 'ssb', 'data', 'games', 'generated'],
  apps: ['matches', 'ssb', 'data', 'games'],
  hall: ['ssb', 'data', 'games', 'generated'],
  matches: ['ssb', 'data', 'games'],
  party: ['data', 'net', 'games'],
  puzzles: ['ssb', 'games'],
  saves: ['data', 'games'],
  ssb: ['data', 'net'],
  data: [],
  net: [],
  games: ['generated'],
};

const FILES = readdirSync('src', { recursive: true })
  .map((path) => path.replaceAll(sep, '/'))
  .filter((path) => /\.c?tsx?$/.test(path) && !path.startsWith('generated/') && path !== 'index.ts');
const sourceOf = (file: string) => readFileSync(`src/${file}`, 'utf8');

/** [importer, imported]: a path under src/, or a package's name. */
const IMPORTS = FILES.flatMap((file) =>
  [...sourceOf(file).matchAll(/(?:from|^import|\bload\(|\brequire\(|\bimport\() ?'([^']+)'/gm)].map(
    ([, name]) => [file, name.startsWith('.') ? posix.join(posix.dirname(file), name) : `npm:${name}`],
  ),
);

const layerOf = (path: string) => path.split('/')[0];
const gameOf = (path: string) => /^games\/(?!kit\/)([^/]+)\//.exec(path)?.[1];
const isPure = (path: string) =>
  /^games\/[^/]+\/(rules|engine|ai|bots|campaign|duel|trial)\/|^games\/(kit\/(random|match-rules|webxdc)|tribunal\/packs\/(mix|pack|category-names))\.ts$/.test(
    path,
  );

test.each([
  [
    'imports run one way',
    (from, to) => !to.startsWith('npm:') && ![layerOf(from), ...LAYERS[layerOf(from)]].includes(layerOf(to)),
  ],
  [
    'two games share nothing but the kit',
    (from, to) => from.startsWith('games/') && gameOf(to) && gameOf(to) !== gameOf(from),
  ],
  [
    'only a command knows a game by name',
    (from, to) => gameOf(to) && !['games', 'cli'].includes(layerOf(from)),
  ],
  [
    'only ssb/ loads a Scuttlebutt package',
    (from, to) => /^npm:(ssb-|pull-stream)/.test(to) && layerOf(from) !== 'ssb',
  ],
  [
    "a game's ui and the kit use no server code",
    (from, to) =>
      /^games\/(kit|\w+\/ui)\//.test(from) && /^npm:(node:|koa|ws$)|^games\/\w+\/party\.ts$/.test(to),
  ],
  [
    'the rules and the bots know nothing of the engine',
    (from, to) => /\/(rules|bots)\//.test(from) && /\/engine\//.test(to),
  ],
  [
    "a page imports no game's server.ts",
    (from, to) => layerOf(from) === 'games' && /^games\/\w+\/server\.ts$/.test(to),
  ],
  [
    'rules, engines and opponents import only their like',
    (from, to) =>
      isPure(from) &&
      !isPure(to) &&
      !/^npm:(valibot|pure-rand|@webxdc\/types)|\/packs\/(mix|pack)\.ts$/.test(to),
  ],
])('%s', (_, breaks) => {
  expect(IMPORTS.length).toBeGreaterThan(FILES.length);
  expect(IMPORTS.filter(([from, to]) => breaks(from, to))).toEqual([]);
});

test('no files import each other in a circle, not even for a type', () => {
  // Takes away the files that import none of the rest, until only those in or above a circle are left.
  let left = IMPORTS.filter(([, to]) => !to.startsWith('npm:'));
  for (let before = Infinity; left.length < before; ) {
    before = left.length;
    const [importers, imported] = [0, 1].map((side) => new Set(left.map((pair) => pair[side])));
    left = left.filter(([from, to]) => importers.has(to) && imported.has(from));
  }
  expect(left).toEqual([]);
});

test('rules, engines and opponents use no DOM, clock or Math.random', () => {
  const impure =
    /\b(document|window|localStorage|performance|process)\.|Math\.random|Date\.now|new Date\(\)|setTimeout/;
  const code = (file) => sourceOf(file).replace(/\/\*[\s\S]*?\*\/|\/\/.*/g, '');
  expect(FILES.filter((file) => isPure(file) && impure.test(code(file)))).toEqual([]);
});
