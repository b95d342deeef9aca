// The embedded peer's blobs, for ssb-blobs. A peer fetches whatever its neighbours want, and ssb-blobs's own store has
// no limit, on the whole or on one download. This one has both.
import { EventEmitter } from 'node:events';
import * as fs from 'node:fs';
import { join } from 'node:path';
import pull from 'pull-stream';
import * as v from 'valibot';
import { makeFolder } from '../../data/files.ts';
import { BlobId, blobIdOf } from '../blobs.ts';
import { call } from '../calls.ts';
import type { Source } from '../handle.ts';

const MB = 1024 * 1024;

export const BLOB_LIMITS = {
  /** A little more than the largest game. */
  bytes: 21 * MB,
  /** What is kept for others. The oldest goes first. */
  keptBytes: 200 * MB,
  keptCount: 1000,
  /** What is on its way for others, and so in memory. */
  comingBytes: 48 * MB,
  /** Blobs leave this much of the disk to the log. */
  spareBytes: 64 * MB,
};

const CHUNK_BYTES = 64 * 1024;
const FILE_NAME = /^[0-9a-f]{64}$/;
/** How another peer asks for one. */
const Request = v.union([
  BlobId,
  v.pipe(
    v.object({ key: v.optional(BlobId), id: v.optional(BlobId), hash: v.optional(BlobId) }),
    v.transform(({ key, id, hash }) => key ?? id ?? hash),
  ),
]);

export class BlobStore {
  /** The blobs that this peer's own module has asked about. They do not count, and are not removed. */
  readonly own = new Set<string>();
  readonly events = new EventEmitter<{ stored: [{ id: string; size: number }] }>();
  readonly #folder: string;
  readonly #limits: typeof BLOB_LIMITS;
  /** The oldest first. Read when it is first needed. */
  #known?: Map<string, number>;
  #comingBytes = 0;
  #writes = 0;

  constructor(folder: string, limits = BLOB_LIMITS) {
    this.#folder = folder;
    this.#limits = limits;
  }

  sizeOf(id: string): number | undefined {
    return this.#sizes.get(id);
  }

  /** Opens the file for each chunk, so that a reader who stalls holds nothing open. */
  get(request: unknown): Source {
    const id = v.parse(v.fallback(Request, undefined), request) ?? '';
    const size = this.sizeOf(id);
    if (size === undefined) return pull.error(new Error('No such blob')) as Source;
    return pull(
      pull.values(Array.from({ length: Math.ceil(size / CHUNK_BYTES) }, (_, at) => at)),
      pull.asyncMap<number, Buffer>((at, cb) => {
        this.#readChunk(id, at * CHUNK_BYTES).then((chunk) => cb(null, chunk), cb);
      }),
    ) as unknown as Source;
  }

  /** Stores what the source gives, if that is the blob with this id and is within the limits. */
  async add(id: string, source: Source): Promise<void> {
    const isForOthers = !this.own.has(id);
    const chunks: Buffer[] = [];
    let size = 0;
    const take = (chunk: unknown): boolean => {
      if (!Buffer.isBuffer(chunk) || chunk.length === 0) return false;
      if (size + chunk.length > this.#limits.bytes) return false;
      if (isForOthers && this.#comingBytes + chunk.length > this.#limits.comingBytes) return false;
      size += chunk.length;
      if (isForOthers) this.#comingBytes += chunk.length;
      chunks.push(chunk);
      return true;
    };
    try {
      // A drain that `take` has stopped ends with `true`.
      await call((cb) =>
        pull.drain(take, (end) => cb(typeof end === 'boolean' ? null : end))(source as never),
      );
      const bytes = Buffer.concat(chunks.splice(0));
      if (size === 0 || blobIdOf(bytes) !== id) throw new Error('The blob is too large, or is another one');
      if (!this.#sizes.has(id)) await this.#write(id, bytes);
    } finally {
      if (isForOthers) this.#comingBytes -= size;
    }
    this.#sizes.set(id, size);
    this.#trim();
    this.events.emit('stored', { id, size });
  }

  get #sizes(): Map<string, number> {
    this.#known ??= this.#list();
    return this.#known;
  }

  /** What a kill left half written is removed. */
  #list(): Map<string, number> {
    const names = fs.existsSync(this.#folder) ? fs.readdirSync(this.#folder) : [];
    for (const name of names.filter((each) => each.endsWith('.new'))) fs.rmSync(join(this.#folder, name));
    const files = names
      .filter((name) => FILE_NAME.test(name))
      .map((name) => ({ name, stats: fs.statSync(join(this.#folder, name)) }))
      .sort((a, b) => a.stats.mtimeMs - b.stats.mtimeMs);
    return new Map(
      files.map(({ name, stats }) => [`&${Buffer.from(name, 'hex').toString('base64')}.sha256`, stats.size]),
    );
  }

  #pathOf(id: string): string {
    return join(this.#folder, Buffer.from(id.slice(1, -'.sha256'.length), 'base64').toString('hex'));
  }

  async #readChunk(id: string, position: number): Promise<Buffer> {
    const file = await fs.promises.open(this.#pathOf(id)).catch(() => {
      this.#sizes.delete(id);
      // The system's own message would tell another peer the path.
      throw new Error('No such blob');
    });
    const reading = file.read({ buffer: Buffer.alloc(CHUNK_BYTES), position });
    const { buffer, bytesRead } = await reading.finally(() => file.close());
    return buffer.subarray(0, bytesRead);
  }

  async #write(id: string, bytes: Buffer): Promise<void> {
    makeFolder(this.#folder);
    const { bavail, bsize, blocks } = fs.statfsSync(this.#folder);
    if (blocks > 0 && bavail * bsize - bytes.length < this.#limits.spareBytes)
      throw new Error('ENOSPC: too little space is left for a blob');
    const staged = `${this.#pathOf(id)}.${this.#writes++}.new`;
    try {
      await fs.promises.writeFile(staged, bytes, { mode: 0o600, flush: true });
      await fs.promises.rename(staged, this.#pathOf(id));
    } finally {
      await fs.promises.rm(staged, { force: true });
    }
  }

  #trim(): void {
    const kept = [...this.#sizes].filter(([id]) => !this.own.has(id));
    let bytes = kept.reduce((sum, [, size]) => sum + size, 0);
    for (const [at, [id, size]] of kept.entries()) {
      if (bytes <= this.#limits.keptBytes && kept.length - at <= this.#limits.keptCount) return;
      fs.rmSync(this.#pathOf(id), { force: true });
      this.#sizes.delete(id);
      bytes -= size;
    }
  }
}
