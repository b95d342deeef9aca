// An .xdc is a zip of a web page. This lists its files, and reads one. Nothing is ever unpacked to the disk.
import { isUtf8 } from 'node:buffer';
import { pipeline, type Readable } from 'node:stream';
import { createInflateRaw } from 'node:zlib';
import { type Entry, fromBufferPromise, getFileNameLowLevel, type ZipFile } from 'yauzl';

export const MAX_APP_BYTES: number = 20 * 2 ** 20;
export const MAX_UNPACKED_BYTES: number = 100 * 2 ** 20;
export const MAX_ENTRIES = 5000;
export const PAGE_FILE = 'index.html';

/** Why a file is not added, and the status with which a request is told so. */
export const APP_FAULTS = {
  appNoFile: 400,
  appNotZip: 400,
  appDamaged: 400,
  appPacking: 400,
  appNoPage: 400,
  appLeavesFolder: 400,
  appLink: 400,
  appSameName: 400,
  appManifest: 400,
  appNotNamed: 400,
  appTooLarge: 413,
  appUnpacksTooLarge: 413,
  appTooManyEntries: 413,
  appNoFolder: 503,
} as const;
export type AppFault = keyof typeof APP_FAULTS;

export class AppRefusal extends Error {
  readonly fault: AppFault;

  constructor(fault: AppFault) {
    super(fault);
    this.fault = fault;
  }
}

export interface Archive {
  /** By path, from the folder that holds index.html. */
  files: ReadonlyMap<string, Entry>;
  /** As long as the packed data says, whatever size the entry states. */
  stream(entry: Entry): Promise<Readable>;
}

/** What macOS and Windows put beside a person's own files. */
const SYSTEM_FILE = /(^|\/)(__MACOSX\/|\._[^/]*$|\.DS_Store$|Thumbs\.db$|desktop\.ini$)/;
const MAX_NAME_BYTES = 1024;
const LARGE_ENTRY_BYTES = 64 * 1024;
const LARGE_PIECE_BYTES = 512 * 1024;
const FILE_TYPE_BITS = 0o170000;
const LINK_TYPE = 0o120000;

/** Reads the zip's list of entries only. Rejects with an `AppRefusal`. */
export async function openArchive(bytes: Buffer): Promise<Archive> {
  if (bytes.length > MAX_APP_BYTES) throw new AppRefusal('appTooLarge');
  try {
    const zip = await fromBufferPromise(bytes, { decodeStrings: false, validateEntrySizes: false });
    return {
      files: fromPageFolder(await listFiles(zip, bytes.length)),
      stream: (entry) => unpack(zip, entry),
    };
  } catch (error) {
    if (error instanceof AppRefusal) throw error;
    throw new AppRefusal(bytes.toString('latin1', 0, 2) === 'PK' ? 'appDamaged' : 'appNotZip');
  }
}

/** Each piece costs a turn of the thread pool, so a large entry comes in larger ones than yauzl would give. */
async function unpack(zip: ZipFile, entry: Entry): Promise<Readable> {
  if (entry.compressionMethod === 0 || entry.compressedSize < LARGE_ENTRY_BYTES)
    return zip.openReadStreamPromise(entry);
  const packed = await zip.openReadStreamPromise(entry, { decodeFileData: false });
  // Its reader is told of any error.
  return pipeline(packed, createInflateRaw({ chunkSize: LARGE_PIECE_BYTES }), () => {});
}

async function listFiles(zip: ZipFile, size: number): Promise<Map<string, Entry>> {
  if (zip.entryCount > MAX_ENTRIES) throw new AppRefusal('appTooManyEntries');
  const files = new Map<string, Entry>();
  let [packed, unpacked] = [0, 0];
  for await (const entry of zip.eachEntry()) {
    // Entries that share their data could have it read thousands of times.
    packed += entry.compressedSize;
    if (packed > size || entry.fileNameLength > MAX_NAME_BYTES) throw new AppRefusal('appDamaged');
    const name = nameOf(entry);
    const parts = name.split('/').filter((part) => part !== '' && part !== '.');
    if (/^(\/|[a-z]:)/i.test(name) || parts.includes('..')) throw new AppRefusal('appLeavesFolder');
    if (((entry.externalFileAttributes >>> 16) & FILE_TYPE_BITS) === LINK_TYPE)
      throw new AppRefusal('appLink');
    unpacked += entry.uncompressedSize;
    if (unpacked > MAX_UNPACKED_BYTES) throw new AppRefusal('appUnpacksTooLarge');
    const path = parts.join('/');
    if (name.endsWith('/') || path === '' || SYSTEM_FILE.test(path)) continue;
    if (files.has(path)) throw new AppRefusal('appSameName');
    if (!entry.canDecodeFileData()) throw new AppRefusal('appPacking');
    files.set(path, entry);
  }
  return files;
}

/** macOS writes UTF-8 without saying so, with its accents apart, and some Windows tools write backslashes. */
function nameOf({ fileNameRaw: raw, generalPurposeBitFlag, extraFields }: Entry): string {
  const name = isUtf8(raw)
    ? raw.toString()
    : getFileNameLowLevel(generalPurposeBitFlag, raw, extraFields, false);
  return name.replaceAll('\\', '/').normalize();
}

/** A zip that is made by hand often has a folder round everything. */
function fromPageFolder(files: Map<string, Entry>): Map<string, Entry> {
  const paths = [...files.keys()];
  const [page] = paths
    .filter((path) => `/${path}`.endsWith(`/${PAGE_FILE}`))
    .sort((a, b) => a.length - b.length);
  const folder = page?.slice(0, -PAGE_FILE.length);
  if (folder === undefined || !paths.every((path) => path.startsWith(folder)))
    throw new AppRefusal('appNoPage');
  return new Map([...files].map(([path, entry]) => [path.slice(folder.length), entry]));
}
