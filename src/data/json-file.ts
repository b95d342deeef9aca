import { readFileSync } from 'node:fs';
import * as v from 'valibot';
import { replaceFile } from './replace-file.ts';

export interface JsonFile<Data> {
  /** Null when there is no file. Throws, naming the file, when it is damaged or of another version. */
  read(): Data | null;
  /** Replaces the file in one step, so that a crash leaves the old content or the new. */
  write(data: Data): void;
}

/** A small file that holds `{ version, data }`. */
export function jsonFile<Data>(
  path: string,
  version: number,
  schema: v.GenericSchema<unknown, Data>,
): JsonFile<Data> {
  const Stored = v.object({ version: v.literal(version), data: schema });
  return {
    read() {
      try {
        return v.parse(Stored, JSON.parse(readFileSync(path, 'utf8'))).data as Data;
      } catch (error) {
        const { code } = error as NodeJS.ErrnoException;
        if (code === 'ENOENT') return null;
        throw code ? error : new Error(`${path} is damaged, or comes from a later version of oasis-games`);
      }
    },
    write: (data) => replaceFile(path, JSON.stringify({ version, data })),
  };
}
