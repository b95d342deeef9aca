import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { buildProject } from '../../build/project.ts';
import { findOutsideLoad } from '../../build/self-contained.ts';
import registry from '../../src/games/registry.json';
import { copyCheckout } from '../support/checkout.ts';
import { loadGame } from '../support/jsdom.ts';

const THUMBNAIL = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 400 220"/>';
const PAGE =
  '<!DOCTYPE html>\r\n<a href="/games" target="_top">&#8592; Back</a>\n  <button onclick="go()">Go</button>';
const ENTRY = { id: 'pong', title: 'Pong', description: 'Bat and ball', scoring: false };
const SCRIPT = `const t = (key: string) => key; t('hello'); t(\`side.\${Date.now()}\`); t('points');`;
const WORDS = {
  hello: 'Hello, {name}',
  'side.left': 'Left',
  points: { one: 'A point', other: '{count} points' },
};

/** A checkout whose registry is this, with Pong's files. A file given as null is left out. */
function withGames(entries: object[], files: Record<string, unknown>) {
  const { root } = copyCheckout();
  const all = {
    'src/games/registry.json': entries,
    'src/games/pong/thumbnail.svg': THUMBNAIL,
    'src/games/pong/index.html': PAGE,
    ...files,
  };
  for (const [path, content] of Object.entries(all).filter(([, content]) => content !== null)) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), typeof content === 'string' ? content : JSON.stringify(content));
  }
  return root;
}

test('a finished page is taken as it is, the other games keep their bytes, and games/ holds nothing else', async () => {
  const root = withGames([...registry, ENTRY], {
    'games/gone/index.html': 'Old',
    'games/pong/notes.txt': 'Stray',
    'i18n/fr/pong.json': { gamesPongTitle: 'Le Pong' },
  });
  await buildProject(root);
  const built = readdirSync('games', { recursive: true });
  expect(readdirSync(join(root, 'games'), { recursive: true }).sort()).toEqual(
    [...built, 'pong', 'pong/index.html', 'pong/thumbnail.svg'].sort(),
  );
  expect(readFileSync(join(root, 'games/pong/index.html'), 'utf8')).toBe(PAGE);
  for (const file of built.filter((path) => path.includes('.'))) {
    expect(readFileSync(join(root, 'games', file)).equals(readFileSync(join('games', file))), file).toBe(
      true,
    );
  }
  expect(readFileSync(join(root, 'src/generated/registry.ts'), 'utf8')).toMatch(
    /\| 'pong';[\s\S]*"fr": "Le Pong"/,
  );
});

describe('the build fails with the id and the cause', () => {
  test.each([
    [{}, [ENTRY, ENTRY], /^pong: the id is repeated/],
    [{}, [{ ...ENTRY, id: 'Pong!' }], /^Pong!: an id is lower-case/],
    [{}, [{ ...ENTRY, id: 'kit' }], /^kit: .*reserved/],
    [{}, [{ ...ENTRY, scoring: 'yes' }], /^pong: scoring in/],
    [{ 'src/games/registry.json': '[{,' }, [], /^src\/games\/registry.json: /],
    [{ 'src/games/pong/thumbnail.svg': null }, [ENTRY], /^pong: .*thumbnail.svg is missing/],
    [{ 'src/games/pong/thumbnail.svg': '<svg viewBox="0 0 10 10"/>' }, [ENTRY], /^pong: .*0 0 400 220/],
    [{ 'src/games/pong/index.html': null }, [ENTRY], /^pong: .*main.tsx or index.html is missing/],
    [{ 'src/games/pong/main.tsx': '' }, [ENTRY], /^pong: .*both/],
    [
      { 'src/games/pong/index.html': null, 'src/games/pong/app.xdc': 'text' },
      [ENTRY],
      /^pong: app.xdc: .*is a zip/,
    ],
    [
      { 'src/games/pong/index.html': '<script src="https://cdn.test/a.js"></script>' },
      [ENTRY],
      /^pong: its page loads https:\/\/cdn.test\/a.js/,
    ],
    [
      { 'src/games/pong/index.html': null, 'src/games/pong/main.tsx': 'const = 1' },
      [ENTRY],
      /^pong: src\/games\/pong\/main.tsx:1: /,
    ],
  ])('%j %j', async (files, entries, cause) => {
    await expect(buildProject(withGames(entries, files))).rejects.toThrow(cause);
  });
});

describe('words', () => {
  const build = (language: string, words: object) =>
    buildProject(
      withGames([ENTRY], {
        'src/games/pong/index.html': null,
        'src/games/pong/main.tsx': SCRIPT,
        'i18n/en/pong.json': WORDS,
        [`i18n/${language}/pong.json`]: words,
      }),
    );

  test('English alone is enough for a new game', async () => {
    await expect(build('en', WORDS)).resolves.toBeUndefined();
  });

  test('a text that looks like markup reaches the page whole', async () => {
    const hello = '</script><!--<script> "{name}" \\';
    const root = withGames([ENTRY], {
      'src/games/pong/index.html': null,
      'src/games/pong/main.tsx': `import { words } from '../../generated/words/pong.ts';
        document.title = words.phrases.en[words.keys.indexOf('hello')];`,
      'i18n/en/pong.json': { hello },
    });
    await buildProject(root);
    expect(loadGame('pong', { root }).document.title).toBe(hello);
  });

  test.each([
    ['en', { hello: undefined }, /en\/pong.json: "hello" is missing/],
    ['en', { spare: 'Spare' }, /en\/pong.json: "spare" is unused/],
    ['es', { hello: undefined }, /es\/pong.json: "hello" is missing/],
    ['es', { spare: 'Spare' }, /es\/pong.json: "spare" is unused/],
    ['es', { hello: 'Hola, {nombre}' }, /"hello" has the wrong placeholder \{nombre\}/],
    ['es', { hello: 'Hola' }, /"hello" lacks the placeholder \{name\}/],
    ['es', { hello: '' }, /es\/pong.json: "hello"/],
    ['ru', {}, /"points" lacks the plural form "(many|few)"/],
    ['xx', {}, /i18n\/xx: not one of/],
  ])('%s with %j fails the build', async (language, change, cause) => {
    await expect(build(language, { ...WORDS, ...change })).rejects.toThrow(cause);
  });
});

test.each([
  ['<img src=cat.png>', 'cat.png'],
  ['<link rel=stylesheet href=//fonts.test/a>', '//fonts.test/a'],
  ['<style>@import "a.css";</style>', 'a.css'],
  ['<p style="background:URL( \'/a.png\')">', '/a.png'],
  ['<svg><image href="a.png"/></svg>', 'a.png'],
  ['<template><video poster="a.jpg"></video></template>', 'a.jpg'],
  ['<script type=module>import { a } from "lib";</script>', 'lib'],
  ['<script>fetch("https://api.test/top")</script>', 'https://api.test/top'],
  ['<script>new Image().src = "sprite.png"</script>', 'sprite.png'],
  [
    '<a href="https://docs.test">Help</a><img src="data:,"><svg><use href="#a" style="fill:url(#b)"/></svg>',
    undefined,
  ],
  ['<script>console.error(`Add this:\nimport "polyfill";`)</script>', undefined],
  ['<script>fetch("/games/pong/rooms")</script>', undefined],
])('%s loads %s', (markup, address) => {
  expect(findOutsideLoad(markup)).toBe(address);
});
