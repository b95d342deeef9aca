// Checks a whole .xdc before it is kept, and reads what it says of itself: its manifest and its icon.
import { createHash } from 'node:crypto';
import { buffer } from 'node:stream/consumers';
import crc32 from 'crc-32';
import { parse as parseToml } from 'smol-toml';
import * as v from 'valibot';
import { onOneLine } from '../ssb/message.ts';
import { AppRefusal, type Archive, MAX_UNPACKED_BYTES, openArchive } from './archive.ts';

export const APP_ID = /^xdc[0-9a-f]{32}$/;

const MAX_NAME_LENGTH = 60;
const MAX_DESCRIPTION_LENGTH = 200;
const MAX_MANIFEST_BYTES = 64 * 1024;
const MAX_ICON_BYTES = 2 * 2 ** 20;
/** How each kind of picture begins. An icon's own ending is often wrong. */
const PICTURES = { png: '89504e47', jpeg: 'ffd8ff' } as const;

const People = v.picklist([2, 3, 4, 5, 6, 7]);
const Text = v.fallback(v.string(), '');
const Manifest = v.object({
  name: Text,
  description: Text,
  'oasis-games': v.fallback(
    v.object({
      left_updates: v.fallback(v.boolean(), false),
      min_players: v.fallback(People, 2),
      max_players: v.fallback(People, 7),
    }),
    { left_updates: false, min_players: 2, max_players: 7 },
  ),
});

export interface AppFacts {
  id: string;
  /** One line of a stranger's text, as the description is. */
  name: string;
  description: string;
  /** Of the file, in bytes. */
  size: number;
  friends: { min: number; max: number };
  /** Its manifest asks for an update when a member leaves. */
  wantsLeft: boolean;
  icon: keyof typeof PICTURES | null;
}

export function appIdOf(bytes: Uint8Array): string {
  return `xdc${createHash('sha256').update(bytes).digest('hex').slice(0, 32)}`;
}

/** `fileName` names a game whose manifest does not. Rejects with an `AppRefusal`. */
export async function inspectApp(bytes: Buffer, fileName = ''): Promise<{ facts: AppFacts; icon?: Buffer }> {
  const archive = await openArchive(bytes);
  await checkContents(archive).catch((error) => {
    throw error instanceof AppRefusal ? error : new AppRefusal('appDamaged');
  });
  const { name, description, 'oasis-games': ours } = await readManifest(archive);
  const icon = await readIcon(archive);
  const id = appIdOf(bytes);
  const facts: AppFacts = {
    id,
    name: appName(name) || appName(fileName.replace(/\.(xdc|zip)$/i, '')) || id.slice(0, 9),
    description: oneLine(description, MAX_DESCRIPTION_LENGTH),
    size: bytes.length,
    friends: { min: Math.min(ours.min_players, ours.max_players), max: ours.max_players },
    wantsLeft: ours.left_updates,
    icon: icon?.kind ?? null,
  };
  return { facts, icon: icon?.bytes };
}

export function appName(text: string): string {
  return oneLine(text, MAX_NAME_LENGTH);
}

function oneLine(text: string, length: number): string {
  const line = onOneLine(text).replace(/\s+/g, ' ');
  return [...line].slice(0, length).join('');
}

/** Unpacks every file, a piece at a time, and keeps none. Afterwards the sizes that the entries state are true. */
async function checkContents({ files, stream }: Archive): Promise<void> {
  let unpacked = 0;
  for (const entry of files.values()) {
    const before = unpacked;
    let sum = 0;
    for await (const piece of await stream(entry)) {
      unpacked += piece.length;
      if (unpacked > MAX_UNPACKED_BYTES) throw new AppRefusal('appUnpacksTooLarge');
      // One that is longer than it states is read on only to tell a damaged entry from an endless one.
      if (unpacked - before <= entry.uncompressedSize) sum = crc32.buf(piece, sum);
    }
    if (unpacked - before !== entry.uncompressedSize || sum >>> 0 !== entry.crc32)
      throw new AppRefusal('appDamaged');
  }
}

async function readManifest({ files, stream }: Archive): Promise<v.InferOutput<typeof Manifest>> {
  const entry = files.get('manifest.toml');
  if (entry && entry.uncompressedSize > MAX_MANIFEST_BYTES) throw new AppRefusal('appManifest');
  // The decoder drops the mark with which Notepad begins a file.
  const text = entry ? new TextDecoder().decode(await buffer(await stream(entry))) : '';
  try {
    return v.parse(Manifest, parseToml(text));
  } catch {
    throw new AppRefusal('appManifest');
  }
}

async function readIcon({ files, stream }: Archive) {
  const entry = files.get('icon.png') ?? files.get('icon.jpg');
  if (!entry || entry.uncompressedSize > MAX_ICON_BYTES) return undefined;
  const bytes = await buffer(await stream(entry));
  const kind = (['png', 'jpeg'] as const).find((each) =>
    bytes.toString('hex', 0, 4).startsWith(PICTURES[each]),
  );
  return kind && { kind, bytes };
}
