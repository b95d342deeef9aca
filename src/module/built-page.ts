// A game's built page, cut where the module puts what belongs to the account. It is megabytes long, so it is read and
// searched once, and again only when a build has replaced the file.
import { readFileSync, statSync } from 'node:fs';
import { packageFile } from '../data/package.ts';
import { SAVES_ELEMENT } from '../games/kit/saves-wire.ts';

export interface CutPage {
  /** All that comes before the first script, and the rest. */
  head: Buffer;
  scripts: Buffer[];
  /** Whether the page's code looks for the account's saves. */
  takesSaves: boolean;
}

export function cutPage(page: Buffer): CutPage {
  const place = page.indexOf('<script');
  return {
    head: page.subarray(0, place),
    scripts: [page.subarray(place)],
    takesSaves: page.includes(SAVES_ELEMENT),
  };
}

/** `before` goes ahead of every script. */
export function joinPage({ head, scripts }: CutPage, before = ''): Buffer {
  return Buffer.concat([head, Buffer.from(before), ...scripts]);
}

const pages = new Map<string, { stamp: string; page: CutPage }>();

export function builtPage(game: string): CutPage {
  const path = packageFile('games', game, 'index.html');
  const { mtimeMs, size } = statSync(path);
  const [stamp, known] = [`${mtimeMs} ${size}`, pages.get(path)];
  if (known?.stamp === stamp) return known.page;
  const page = cutPage(readFileSync(path));
  pages.set(path, { stamp, page });
  return page;
}
