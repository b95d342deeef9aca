import { createReadStream } from 'node:fs';
import { buffer } from 'node:stream/consumers';
import { getSystemErrorMap } from 'node:util';
import { Command } from 'commander';
import { type Finding, findingText } from '../games/tribunal/packs/findings.ts';
import { MAX_BYTES } from '../games/tribunal/packs/pack.ts';
import { readPack } from '../games/tribunal/packs/read.ts';

export function packCommand(): Command {
  return new Command('pack')
    .description('read a Tribunal case pack and print it as JSON')
    .argument('<file>', 'CSV, TSV or JSON with "case", "title" and, optionally, "mode" and "category"')
    .action(printPack);
}

async function printPack(file: string): Promise<void> {
  const describe = (findings: Finding[]): string =>
    `${file}: ${findings.map((finding) => findingText(finding, 'en')).join(' ')}`;
  const reading = readPack(await readStart(file));
  if (!reading.ok) throw new Error(describe(reading.mistakes));
  if (reading.notes.length > 0) console.error(describe(reading.notes));
  console.log(JSON.stringify(reading.entries, null, 2));
}

/** Stops one byte past the limit, which is enough to refuse a file of any size. */
function readStart(file: string): Promise<Buffer> {
  return buffer(createReadStream(file, { end: MAX_BYTES })).catch((error: NodeJS.ErrnoException) => {
    throw new Error(
      `Cannot read ${file}: ${getSystemErrorMap().get(error.errno ?? 0)?.[1] ?? error.message}`,
    );
  });
}
