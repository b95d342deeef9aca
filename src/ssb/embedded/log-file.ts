// ssb-db's log on the disk. A record is its length, its JSON, its length again, and the size of the file so far.
import { open } from 'node:fs/promises';

export const WORD = 4;
const FRAME = 3 * WORD;
/** Many times the longest message. */
const CHUNK = 512 * 1024;

/** Where each record ends, up to the first that is not whole. The bytes start `offset` bytes into the file. */
export function recordEnds(bytes: Buffer, offset = 0): number[] {
  const ends = [];
  for (let start = 0; start + WORD <= bytes.length; ) {
    const end = start + bytes.readUInt32BE(start) + FRAME;
    if (end > bytes.length || bytes.readUInt32BE(end - WORD) !== offset + end) break;
    ends.push(end);
    start = end;
  }
  return ends;
}

/**
 * Every message of these types, and any other that merely mentions one, a page at a time. Only those are parsed,
 * which is several times faster than asking ssb-db for each. Rejects at a record that is not whole.
 */
export async function* siftLog(path: string, types: readonly string[]): AsyncGenerator<unknown[], void> {
  // ssb-db writes the JSON itself, so a type is always spelled this way, however its author spelled it.
  const marks = types.map((type) => `"type":${JSON.stringify(type)}`);
  const file = await open(path);
  try {
    const { size } = await file.stat();
    const chunk = Buffer.allocUnsafe(CHUNK);
    for (let offset = 0; offset < size; ) {
      const bytes = chunk.subarray(0, (await file.read(chunk, 0, CHUNK, offset)).bytesRead);
      const ends = recordEnds(bytes, offset);
      const whole = ends.at(-1);
      if (whole === undefined) throw new Error(`${path} has no whole record at byte ${offset}`);
      yield parseMarked(bytes, ends, marks);
      offset += whole;
    }
  } finally {
    await file.close();
  }
}

function parseMarked(bytes: Buffer, ends: number[], marks: string[]): unknown[] {
  const next = marks.map((mark) => bytes.indexOf(mark));
  const messages = [];
  let start = 0;
  for (const end of ends) {
    let isMarked = false;
    for (const [index, at] of next.entries()) {
      if (at === -1 || at >= end) continue;
      isMarked = true;
      next[index] = bytes.indexOf(marks[index] as string, end);
    }
    if (isMarked) messages.push(JSON.parse(bytes.toString('utf8', start + WORD, end - 2 * WORD)));
    start = end;
  }
  return messages;
}
