// The embedded peer's folder: its identity and its log, checked before ssb-db may touch them.

import * as fs from 'node:fs';
import { join } from 'node:path';
import { replaceFile } from '../../data/replace-file.ts';
import { generateKeys, type Keys, readSecret } from '../keys.ts';
import { holdFile } from './hold.ts';
import { recordEnds, WORD } from './log-file.ts';

export function peerFolder(dataDir: string): string {
  return join(dataDir, 'ssb');
}

export function logPath(folder: string): string {
  return join(folder, 'flume', 'log.offset');
}

export function timeStamp(): string {
  return new Date().toISOString().replace(/[:.]/g, '-');
}

/** Gives the peer's keys, made on the first run. Puts the feed on hold if part of it may be missing. */
export function openStore(folder: string, warn: (message: string) => void): Keys {
  const secret = join(folder, 'secret');
  const log = logPath(folder);
  if (!fs.existsSync(secret)) return createIdentity(folder);

  const keys = readSecret(secret);
  if (!fs.existsSync(log)) {
    holdFile(folder).write({ reason: 'restored' });
    dropIndexes(folder);
    createLog(folder);
  } else if (isCutOff(folder)) {
    const kept = join(folder, `log.offset.damaged-${timeStamp()}`);
    // In this order, a crash or a full disk at any step leaves the damage to be found again.
    holdFile(folder).write({ reason: 'damagedLog' });
    keepCopy(log, kept);
    dropIndexes(folder);
    fs.truncateSync(log, recordEnds(fs.readFileSync(log)).at(-1) ?? 0);
    warn(`The Scuttlebutt log was cut off. The damaged file is kept as ${kept}`);
  }
  return keys;
}

function createIdentity(folder: string): Keys {
  if (fs.statSync(logPath(folder), { throwIfNoEntry: false })?.size) {
    throw new Error(
      `${folder} has a log but no secret. Put the secret back, or move that folder away to start anew`,
    );
  }
  const keys = generateKeys();
  // The log comes first, since a secret with no log counts as a restored identity.
  createLog(folder);
  replaceFile(join(folder, 'secret'), `${JSON.stringify(keys, null, 2)}\n`);
  return keys;
}

function createLog(folder: string): void {
  fs.mkdirSync(join(folder, 'flume'), { recursive: true, mode: 0o700 });
  fs.writeFileSync(logPath(folder), '', { flag: 'a' });
}

function keepCopy(log: string, kept: string): void {
  try {
    fs.copyFileSync(log, kept);
  } catch (error) {
    throw new Error(
      `${log} is cut off, and a copy cannot be kept (${(error as Error).message}). Free some space and start again`,
    );
  }
}

/** They may describe messages that are gone, and ssb-db builds them again from the log. */
function dropIndexes(folder: string): void {
  const flume = join(folder, 'flume');
  const indexes = fs.existsSync(flume) ? fs.readdirSync(flume).filter((name) => name !== 'log.offset') : [];
  for (const path of [...indexes.map((name) => join(flume, name)), join(folder, 'ebt')]) {
    fs.rmSync(path, { recursive: true, force: true });
  }
}

function isCutOff(folder: string): boolean {
  const { size } = fs.statSync(logPath(folder));
  if (lastIndexedOffset(folder) >= size) return true;
  if (size < 3 * WORD) return size > 0;
  const tail = Buffer.alloc(WORD);
  const file = fs.openSync(logPath(folder), 'r');
  fs.readSync(file, tail, 0, WORD, size - WORD);
  fs.closeSync(file);
  return tail.readUInt32BE() !== size;
}

/** Reveals a log that was cut exactly between two messages. */
function lastIndexedOffset(folder: string): number {
  try {
    return Number(JSON.parse(fs.readFileSync(join(folder, 'flume', 'last.json'), 'utf8')).seq);
  } catch {
    return -1;
  }
}
