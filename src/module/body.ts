// Reads the body of a POST through koa-body, or takes what the host's own parser made of it.
import { readFile } from 'node:fs/promises';
import type { Context } from 'koa';
import { type KoaBodyMiddlewareOptions, koaBody } from 'koa-body';
import * as v from 'valibot';
import { Refusal } from './refusal.ts';

const FORM_BYTES = 64 * 1024;

/** Every value that a request gave for each name, so that a field given twice can be told. */
export type Fields = (name: string) => unknown[];

/** Reads a form, multipart or JSON. An uploaded file is never stored, and its value is `true`. */
export async function readFields(ctx: Context): Promise<Fields> {
  const uploads: (string | null)[] = [];
  const body = await readBody(ctx, FORM_BYTES, {
    multipart: true,
    queryString: { depth: 0, allowDots: false },
    formidable: {
      onPart(part, readAsField) {
        // formidable would take any part that states its type for a file.
        if (part.originalFilename === null) readAsField(Object.assign(part, { mimetype: null }));
        else uploads.push(part.name);
      },
    },
  });
  if (!v.is(v.record(v.string(), v.unknown()), body)) throw new Refusal(400, 'unreadable');
  return (name) => [
    // In a form, a field that is given twice arrives as an array.
    ...(Object.hasOwn(body, name) ? [body[name]].flat(ctx.is('json') ? 0 : 1) : []),
    ...uploads.filter((upload) => upload === name).map(() => true),
  ];
}

/** A field that must be given once, as text. Empty if it is not. */
export function textField(fields: Fields, name: string): string {
  const [value, ...more] = fields(name);
  return typeof value === 'string' && more.length === 0 ? value : '';
}

/** Reads the first file of a multipart form's field into memory. Undefined if there is none. */
export async function readUpload(
  ctx: Context,
  field: string,
  limit: number,
): Promise<{ name: string; bytes: Buffer } | undefined> {
  if (!ctx.is('multipart')) return undefined;
  const pieces: Buffer[] = [];
  let name: string | undefined;
  await readBody(ctx, limit + FORM_BYTES, {
    multipart: true,
    formidable: {
      onPart(part) {
        if (part.name !== field || name !== undefined) return;
        name = part.originalFilename ?? '';
        let size = 0;
        // A sender may go on after it is refused.
        part.on('data', (piece: Buffer) => {
          size += piece.length;
          if (size <= limit + FORM_BYTES) pieces.push(piece);
        });
      },
    },
  });
  if (name !== undefined) return { name, bytes: Buffer.concat(pieces) };
  const [stored] = [ctx.request.files?.[field]].flat();
  if (stored && stored.size > limit) throw new Refusal(413, 'tooLarge');
  return stored && { name: stored.originalFilename ?? '', bytes: await readFile(stored.filepath) };
}

/** Reads JSON, whatever type the request states. Undefined for an empty body. */
export async function readJson(ctx: Context, limit: number): Promise<unknown> {
  ctx.request.headers['content-type'] = 'application/json';
  const body = await readBody(ctx, limit, {});
  return body === '' ? undefined : body;
}

async function readBody(
  ctx: Context,
  limit: number,
  options: Partial<KoaBodyMiddlewareOptions>,
): Promise<unknown> {
  if (ctx.request.length > limit) throw new Refusal(413, 'tooLarge');
  if (ctx.req.readableDidRead || ctx.req.readableEnded) return ctx.request.body;
  // The parser would wait for ever for a sender who has gone already.
  if (ctx.req.destroyed) throw new Refusal(400, 'unreadable');
  const parse = koaBody({ ...options, text: false, jsonStrict: false, jsonLimit: limit, formLimit: limit });
  try {
    await Promise.race([parse(ctx, async () => {}), pastLimit(ctx, limit)]);
    return ctx.request.body;
  } catch (error) {
    // A sender that cannot finish may never read the answer.
    ctx.req.resume();
    const isTooLarge = (error as { status?: number }).status === 413;
    throw isTooLarge ? new Refusal(413, 'tooLarge') : new Refusal(400, 'unreadable');
  }
}

/** Rejects once more than `limit` bytes have come. koa-body has no such limit for multipart of unstated length. */
function pastLimit({ req }: Context, limit: number): Promise<never> {
  let size = 0;
  return new Promise((_, reject) => {
    const count = (chunk: Buffer): void => {
      size += chunk.length;
      if (size > limit) reject(new Refusal(413, 'tooLarge'));
    };
    // Listening any earlier would start the flow before the parser is there.
    req.once('resume', () => req.on('data', count));
  });
}
