// Serves the files of an .xdc straight from the zip, with webxdc.js ahead of each page's own scripts.
import { readFile } from 'node:fs/promises';
import { extname } from 'node:path';
import { Readable } from 'node:stream';
import type { Context } from 'koa';
import { LRUCache } from 'lru-cache';
import parseRange from 'range-parser';
import { WEBXDC_TAG } from '../games/kit/webxdc.ts';
import { type Archive, MAX_APP_BYTES, openArchive, PAGE_FILE } from './archive.ts';

export const SCRIPT_PATH = '/webxdc.js';

/** Zips stay open while they are in use, up to a few of the largest size. */
const OPEN = { maxSize: 3 * MAX_APP_BYTES, max: 16, ttl: 120_000, ttlAutopurge: true, updateAgeOnGet: true };
/** Where a page's doctype and its own tag for webxdc.js are looked for. */
const HEAD_BYTES = 4096;

export class AppFiles {
  readonly #archives = new LRUCache<string, Archive>({
    ...OPEN,
    ignoreFetchAbort: true,
    async fetchMethod(path, _, { options }) {
      const bytes = await readFile(path);
      options.size = bytes.length;
      return openArchive(bytes);
    },
  });

  /** Answers with the request's path in the zip at `zipPath`. If there is no such file, the answer stays 404. */
  async send(ctx: Context, zipPath: string): Promise<void> {
    const { files, stream } = await this.#archives.forceFetch(zipPath);
    const path = pathOf(ctx);
    const entry = files.get(path);
    if (!entry) return;
    ctx.status = 200;
    ctx.type = extname(path).toLowerCase();
    if (ctx.response.is('html')) {
      ctx.body = Readable.from(withScript(await stream(entry)));
      return;
    }

    const size = entry.uncompressedSize;
    ctx.set({ 'Cache-Control': 'no-cache', 'Accept-Ranges': 'bytes' });
    ctx.etag = `${entry.crc32}-${size}`;
    if (ctx.fresh) {
      ctx.status = 304;
      return;
    }
    // Sound and film cannot be wound without ranges.
    const ranges = parseRange(size, ctx.get('Range'));
    const range = Array.isArray(ranges) && ranges.length === 1 ? ranges[0] : undefined;
    const { start, end } = range ?? { start: 0, end: size - 1 };
    if (range) {
      ctx.status = 206;
      ctx.set('Content-Range', `bytes ${start}-${end}/${size}`);
    }
    ctx.body = Readable.from(part(await stream(entry), start, end + 1));
    ctx.length = end + 1 - start;
  }

  close(): void {
    this.#archives.clear();
  }
}

function pathOf(ctx: Context): string {
  try {
    const path = decodeURIComponent(ctx.path).replace(/\/$/, `/${PAGE_FILE}`);
    return path.replace(/\/+/g, '/').slice(1).normalize();
  } catch {
    return '';
  }
}

async function* part(file: Readable, start: number, end: number): AsyncGenerator<Buffer> {
  let at = 0;
  for await (const piece of file) {
    if (at + piece.length > start) yield piece.subarray(Math.max(start - at, 0), end - at);
    at += piece.length;
    if (at >= end) return;
  }
}

/** A page may use `localStorage` before it asks for webxdc.js, or never ask. Nothing may precede its doctype. */
async function* withScript(page: Readable): AsyncGenerator<Buffer> {
  let isFirst = true;
  for await (const piece of page) {
    if (isFirst) {
      const head: string = piece.toString('latin1', 0, HEAD_BYTES).replace(WEBXDC_TAG, '');
      const doctype = /<!doctype[^>]*>/i.exec(head.split(/<script/i)[0] ?? '');
      const at = doctype ? doctype.index + doctype[0].length : head.startsWith('\xef\xbb\xbf') ? 3 : 0;
      yield Buffer.from(
        `${head.slice(0, at)}<script src="${SCRIPT_PATH}"></script>${head.slice(at)}`,
        'latin1',
      );
    }
    yield piece.subarray(isFirst ? HEAD_BYTES : 0);
    isFirst = false;
  }
}
