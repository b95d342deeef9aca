// Looks for an installed Oasis where people usually have it.
import { existsSync, readdirSync, realpathSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { attempt } from '../../games/kit/attempt.ts';
import { OASIS_PATHS } from './paths.ts';

/** Where the .deb puts it. */
export const DEB_FOLDER = '/opt/oasis';

export function isOasis(folder: string): boolean {
  return [OASIS_PATHS.backend, OASIS_PATHS.launcher].every((file) => existsSync(join(folder, file)));
}

/**
 * The Oasis that `here` is in. Or else each whose folder has "oasis" in its name, and lies in `here`, in `home` or
 * one folder further down, such as Downloads; and the .deb's.
 */
export function findOasis(here: string, home: string, debFolder: string = DEB_FOLDER): string[] {
  const around = enclosingOasis(here);
  if (around) return [around];
  const inside = (folder: string): string[] =>
    (attempt(() => readdirSync(folder)) ?? []).filter((name) => !name.startsWith('.'));
  const named = [here, home, ...inside(home).map((name) => join(home, name))].flatMap((parent) =>
    inside(parent).flatMap((name) => (/oasis/i.test(name) ? join(parent, name) : [])),
  );
  return [...new Set([...named, debFolder].filter(isOasis).map((folder) => realpathSync(folder)))];
}

function enclosingOasis(folder: string): string | undefined {
  if (isOasis(folder)) return folder;
  return dirname(folder) === folder ? undefined : enclosingOasis(dirname(folder));
}
