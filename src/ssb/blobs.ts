// Files that peers fetch from each other by their hash. Anyone who knows the hash can, and a peer forgets what it
// wanted when it stops.
import { createHash } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import pull from 'pull-stream';
import * as v from 'valibot';
import { call, collectWhile, within } from './calls.ts';
import type { Source, SsbBlobs, SsbHandle } from './handle.ts';

/** What ssb-blobs takes unless it is told otherwise, and so what a pub may stop at. */
export const USUAL_BLOB_LIMIT = 5 * 1024 * 1024;

export const BlobId = v.pipe(v.string(), v.regex(/^&[A-Za-z0-9+/]{42}[AEIMQUYcgkosw048]=\.sha256$/));

const CHUNK_BYTES = 64 * 1024;
const ANSWER_MS = 4000;
const COPY_MS = 20_000;
const POLL_MS = 25;

export function blobIdOf(bytes: Uint8Array): string {
  return `&${createHash('sha256').update(bytes).digest('base64')}.sha256`;
}

/** Undefined if the peer has no such plugin. A client may name the methods though its server lacks them. */
export async function blobsOf({ blobs }: SsbHandle): Promise<SsbBlobs | undefined> {
  try {
    if (blobs) await sizeOfBlob(blobs, blobIdOf(Buffer.alloc(0)));
    return blobs;
  } catch (error) {
    if (/blobs[,.]size/.test((error as Error).message)) return undefined;
    throw error;
  }
}

/** Undefined if the peer lacks it. `has` is not used, because ssb-blobs takes that call for a want. */
export async function sizeOfBlob(blobs: SsbBlobs, id: string): Promise<number | undefined> {
  const asking = call<number | null>((cb) => blobs.size(id, cb));
  return (await within(ANSWER_MS, asking)) ?? undefined;
}

/** Resolves once the peer has stored it. */
export async function addBlob(blobs: SsbBlobs, bytes: Buffer): Promise<void> {
  if (bytes.length >= (blobs.max ?? Number.POSITIVE_INFINITY))
    throw new Error(`The peer takes no blob of ${bytes.length} bytes`);
  const id = blobIdOf(bytes);
  const chunks = Array.from({ length: Math.ceil(bytes.length / CHUNK_BYTES) }, (_, at) =>
    bytes.subarray(at * CHUNK_BYTES, (at + 1) * CHUNK_BYTES),
  );
  await within(
    COPY_MS,
    call((cb) => blobs.add(id, cb)(pull.values(chunks) as Source)),
  );
  // Over a socket, that answer only means that all of it was sent.
  for (const started = performance.now(); (await sizeOfBlob(blobs, id)) === undefined; await sleep(POLL_MS))
    if (performance.now() - started > COPY_MS) throw new Error('The peer did not store the blob');
}

/** Asks the peer's neighbours, and theirs, to take a copy. */
export async function pushBlob(blobs: SsbBlobs, id: string): Promise<void> {
  await within(
    ANSWER_MS,
    call((cb) => blobs.push(id, cb)),
  );
}

/** Resolves once the peer has it, which may be never. */
export async function wantBlob(blobs: SsbBlobs, id: string): Promise<void> {
  await call((cb) => blobs.want(id, cb));
}

/** Holds all of it in memory, so ask for its size first. */
export async function readBlob(blobs: SsbBlobs, id: string): Promise<Buffer> {
  const reading = collectWhile(blobs.get(id), () => true);
  return Buffer.concat((await within(COPY_MS, reading)) as Buffer[]);
}
