import { download } from '../download.ts';
import { type Entry, MAX_BYTES } from './pack.ts';
import { type Reading, readPack } from './read.ts';
import { makeTable } from './table.ts';

/** One byte past the limit is enough to refuse a file of any size. */
export function readPackFile(file: File): Promise<Reading> {
  return file
    .slice(0, MAX_BYTES + 1)
    .arrayBuffer()
    .then(
      (buffer) => readPack(new Uint8Array(buffer)),
      () => ({ ok: false, mistakes: [{ cause: 'unreadable' }] }),
    );
}

export function downloadPack(name: string, entries: readonly Entry[]): void {
  download(`${name}.csv`, 'text/csv', makeTable(entries));
}
