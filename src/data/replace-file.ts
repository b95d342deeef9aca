import { mkdirSync, renameSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';

/**
 * Writes a file for its owner alone, in one step, so that a crash leaves the old content or the new.
 * Without `flush` it does not wait for the disk, and a power cut may lose it.
 */
export function replaceFile(path: string, text: string, { flush = true }: { flush?: boolean } = {}): void {
  mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
  writeFileSync(`${path}.new`, text, { mode: 0o600, flush });
  renameSync(`${path}.new`, path);
}
