import type { Context } from 'koa';
import getRawBody from 'raw-body';
import * as v from 'valibot';
import { Refusal } from './refusal.ts';

const FORM_BYTES = 64 * 1024;

/** Every value that a request gave for each name, so that a field given twice can be told. */
export type Fields = (name: string) => unknown[];

const Flat = v.record(v.string(), v.unknown());

/** Reads a form, multipart or JSON. Nothing is written to disk, not even for an uploaded file. */
export async function readFields(ctx: Context): Promise<Fields> {
  const body = await readBody(ctx, FORM_BYTES);
  try {
    if (!Buffer.isBuffer(body)) {
      const parsed = v.parse(Flat, body);
      return (name) => (name in parsed ? [parsed[name]].flat() : []);
    }
    if (ctx.is('json')) return jsonFields(body.toString());
    const form = await new Response(new Uint8Array(body), {
      headers: { 'Content-Type': ctx.get('Content-Type') },
    }).formData();
    return (name) => form.getAll(name);
  } catch {
    throw new Refusal(400, 'unreadable');
  }
}

/** A field that must be given once, as text. Empty if it is not. */
export function textField(fields: Fields, name: string): string {
  const [value, ...more] = fields(name);
  return typeof value === 'string' && more.length === 0 ? value : '';
}

/** Undefined for an empty body. */
export async function readJson(ctx: Context, limit: number): Promise<unknown> {
  const body = await readBody(ctx, limit);
  try {
    if (!Buffer.isBuffer(body)) return body;
    return body.length === 0 ? undefined : JSON.parse(body.toString());
  } catch {
    throw new Refusal(400, 'unreadable');
  }
}

/** The bytes, or what the host's own body parser made of them if it came first. */
async function readBody(ctx: Context, limit: number): Promise<unknown> {
  if (ctx.request.length > limit) throw new Refusal(413, 'tooLarge');
  if (ctx.req.readableDidRead || ctx.req.readableEnded) return (ctx.request as { body?: unknown }).body;
  try {
    return await getRawBody(ctx.req, { limit });
  } catch (error) {
    // A sender that cannot finish may never read the answer.
    ctx.req.resume();
    throw (error as getRawBody.RawBodyError).status === 413
      ? new Refusal(413, 'tooLarge')
      : new Refusal(400, 'unreadable');
  }
}

function jsonFields(text: string): Fields {
  const parsed = v.parse(Flat, JSON.parse(text));
  // JSON.parse keeps only the last of two equal keys.
  const keys = [...text.matchAll(/("(?:[^"\\]|\\.)*")\s*(:)?/g)].flatMap(([, key, colon]) =>
    key && colon ? [JSON.parse(key)] : [],
  );
  return (name) => keys.filter((key) => key === name).map(() => parsed[name]);
}
