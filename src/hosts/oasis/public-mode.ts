import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import envPaths from 'env-paths';

/** Oasis exports no answer, so this reads what it reads: its arguments, OASIS_PUBLIC, then its defaults file. */
export function isPublicMode(
  args: string[],
  variable = process.env.OASIS_PUBLIC,
  defaultsFile = join(envPaths('oasis', { suffix: '' }).config, 'default.json'),
): boolean {
  const given = lastFlag(args) ?? variable;
  if (given !== undefined) return given === 'true';
  try {
    return Boolean(JSON.parse(readFileSync(defaultsFile, 'utf8')).public);
  } catch {
    return false;
  }
}

function lastFlag(args: string[]): string | undefined {
  let value: string | undefined;
  for (const [index, arg] of args.entries()) {
    if (arg === '--') break;
    if (arg === '--no-public') value = 'false';
    else if (arg === '--public') value = args[index + 1] === 'false' ? 'false' : 'true';
    else if (arg.startsWith('--public=')) value = arg.slice('--public='.length);
  }
  return value;
}
