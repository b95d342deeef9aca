// Small stored files, each written in one step.

import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import * as v from 'valibot';

export interface JsonFile<Data> {
  /**
   * Null when there is no file. A damaged one is kept beside it, and replaced by `ifDamaged`. Throws, naming the
   * file, when it is of a later version.
   */
  read(ifDamaged: Data, onDamaged?: () => void): Data | null;
  /** Replaces the file in one step, so that a crash leaves the old content or the new. */
  write(data: Data): void;
}

const Versioned = v.pipe(v.string(), v.trim(), v.parseJson(), v.looseObject({ version: v.number() }));

/** A small file that holds `{ version, data }`. */
export function jsonFile<Data>(
  path: string,
  version: number,
  schema: v.GenericSchema<unknown, Data>,
): JsonFile<Data> {
  const write = (data: Data): void => replaceFile(path, JSON.stringify({ version, data }));
  return {
    write,
    read(ifDamaged, onDamaged) {
      if (!existsSync(path)) return null;
      const bytes = readFileSync(path);
      const stored = v.safeParse(Versioned, bytes.toString());
      if (stored.success && stored.output.version > version)
        throw new Error(`${path} comes from a later version of oasis-games. Use that version`);
      const data = stored.success ? v.safeParse(schema, stored.output.data) : null;
      if (data?.success) return data.output;

      if (bytes.length > 0) writeFileSync(`${path}.damaged`, bytes, { mode: 0o600 });
      write(ifDamaged);
      onDamaged?.();
      return ifDamaged;
    },
  };
}

/** Never makes the folders above it: an account that Oasis has erased must stay erased. */
export function makeFolder(folder: string): void {
  if (!existsSync(folder)) mkdirSync(folder, { mode: 0o700 });
}

/**
 * Writes a file for its owner alone, in one step, so that a crash leaves the old content or the new.
 * write-file-atomic is not used, because it takes a short write on a full disk for a whole one.
 * Without `flush` it does not wait for the disk, and a power cut may lose it.
 */
export function replaceFile(
  path: string,
  text: string | Uint8Array,
  { flush = true }: { flush?: boolean } = {},
): void {
  writeFileSync(`${path}.new`, text, { mode: 0o600, flush });
  renameSync(`${path}.new`, path);
}
