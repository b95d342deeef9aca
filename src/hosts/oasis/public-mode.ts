import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import envPaths from 'env-paths';
import parseArguments from 'yargs-parser';
import { attempt } from '../../games/kit/attempt.ts';

/** Oasis does not export this, so we read what it reads: its arguments, OASIS_PUBLIC, then its defaults file. */
export function isPublicMode(
  args: string[],
  variable = process.env.OASIS_PUBLIC,
  defaultsFile = join(envPaths('oasis', { suffix: '' }).config, 'default.json'),
): boolean {
  const given: boolean | undefined = parseArguments(args, { boolean: ['public'] }).public;
  if (given !== undefined) return given;
  if (variable !== undefined) return variable === 'true';
  return Boolean(attempt(() => JSON.parse(readFileSync(defaultsFile, 'utf8')).public));
}
