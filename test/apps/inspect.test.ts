import fc from 'fast-check';
import { expect, test } from 'vitest';
import { AppRefusal, openArchive } from '../../src/apps/archive.ts';
import { inspectApp } from '../../src/apps/inspect.ts';
import { PNG, renamed, xdc } from '../support/xdc.ts';

const GAME = {
  'index.html': '<p>Hello',
  'manifest.toml': 'name = "Échecs"',
  'icon.png': PNG,
  'sons/été.txt': 'x',
};
const MB = 2 ** 20;
const within = (folder: string) =>
  Object.fromEntries(Object.entries(GAME).map(([name, text]) => [folder + name, text]));

/** Changes a number in each entry of the zip's list. */
function withField(zip: Buffer, offset: number, change: (entry: Buffer) => void) {
  for (let at = zip.indexOf('PK\x01\x02'); at >= 0; at = zip.indexOf('PK\x01\x02', at + 1))
    change(zip.subarray(at + offset));
  return zip;
}
const unmarked = (zip: Buffer) => withField(zip, 9, (flags) => flags.fill(0, 0, 1));

test.each<[string, () => Promise<Buffer>]>([
  ['a clean one', () => xdc(GAME)],
  ['no compression', () => xdc(GAME, { compress: false })],
  ['zip64', () => xdc(GAME, { forceZip64Format: true })],
  ['one folder round everything', () => xdc(within('My game/'))],
  ['two folders round everything', () => xdc(within('game/dist/'))],
  ['entries for folders', () => xdc({ 'game/': '', 'game/sons/': '', ...within('game/') })],
  [
    'macOS',
    async () =>
      unmarked(
        await xdc({
          ...Object.fromEntries(
            Object.entries(within('game/')).map(([name, text]) => [name.normalize('NFD'), text]),
          ),
          '.DS_Store': 'x',
          'game/.DS_Store': 'x',
          '__MACOSX/game/._index.html': 'x',
          '__MACOSX/._game': 'x',
        }),
      ),
  ],
  ['backslashes', async () => renamed(await xdc({ ...GAME, 'Thumbs.db': 'x' }), 'sons/', 'sons\\')],
  ['names that begin with ./', async () => renamed(await xdc(within('Q/')), 'Q/', './')],
  ['a manifest from Notepad', () => xdc({ ...GAME, 'manifest.toml': '\uFEFFname = "Échecs"\r\n' })],
])('a zip is read like a clean one: %s', async (_, make) => {
  const bytes = await make();
  expect([...(await openArchive(bytes)).files.keys()].sort()).toEqual(Object.keys(GAME).sort());
  expect(await inspectApp(bytes)).toMatchObject({ facts: { name: 'Échecs', icon: 'png' }, icon: PNG });
});

const bomb = () => xdc({ ...GAME, zeros: Buffer.alloc(101 * MB) });
const twins = async (name: string) =>
  renamed(await xdc({ ...GAME, ['Q'.repeat(name.length)]: 'x' }), 'Q'.repeat(name.length), name);

test.each<[string, string, () => Promise<Buffer>]>([
  ['appNotZip', 'empty', async () => Buffer.alloc(0)],
  ['appNotZip', 'a page', async () => Buffer.from('<!doctype html>')],
  ['appDamaged', 'cut short', async () => (await xdc(GAME)).subarray(0, -30)],
  [
    'appDamaged',
    'a changed byte',
    async () => renamed(await xdc(GAME, { compress: false }), 'Hello', 'Jello'),
  ],
  [
    'appDamaged',
    'entries that share their data',
    async () => {
      const zip = await xdc({ 'index.html': 'x'.repeat(999), b: '', c: '' }, { compress: false });
      const first = zip.subarray(zip.indexOf('PK\x01\x02'));
      // Each entry gets the first one's checksum, sizes and place.
      withField(zip, 16, (sizes) => first.copy(sizes, 0, 16, 28));
      return withField(zip, 42, (place) => place.writeUInt32LE(0));
    },
  ],
  ['appPacking', 'a password', async () => withField(await xdc(GAME), 8, (flags) => flags.writeUInt8(1))],
  ['appPacking', 'bzip2', async () => withField(await xdc(GAME), 10, (method) => method.writeUInt8(12))],
  ['appNoPage', 'no page', () => xdc({ 'main.html': 'x' })],
  ['appNoPage', 'a project with its page inside', () => xdc({ 'src/index.html': 'x', 'README.md': 'x' })],
  ['appLeavesFolder', 'up', () => twins('a/../../b')],
  ['appLeavesFolder', 'up, on Windows', () => twins('..\\b')],
  ['appLeavesFolder', 'from the root', () => twins('/etc/b')],
  ['appLeavesFolder', 'from a drive', () => twins('C:/b')],
  ['appLink', 'a link', () => xdc(GAME, { mode: 0o120777 })],
  ['appSameName', 'twice', () => twins('index.html')],
  ['appSameName', 'twice, spelled otherwise', () => twins('./index.html')],
  ['appManifest', 'no TOML', () => xdc({ ...GAME, 'manifest.toml': 'name: Chess' })],
  ['appManifest', 'nested without end', () => xdc({ ...GAME, 'manifest.toml': `a = ${'['.repeat(60_000)}` })],
  ['appTooLarge', 'large', async () => Buffer.alloc(20 * MB + 1)],
  ['appUnpacksTooLarge', 'a bomb', bomb],
  [
    'appUnpacksTooLarge',
    'a bomb that lies',
    async () => {
      const zip = await bomb();
      zip.writeUInt32LE(10, zip.lastIndexOf('PK\x01\x02') + 24);
      return zip;
    },
  ],
  [
    'appTooManyEntries',
    'many',
    () => xdc({ ...GAME, ...Object.fromEntries(Array.from({ length: 4997 }, (_, at) => [`f${at}`, ''])) }),
  ],
])('%s: %s', async (fault, _, make) => {
  await expect(inspectApp(await make())).rejects.toMatchObject({ fault });
});

test('a name is one line of text, from the manifest or else the file, and an icon is a picture', async () => {
  const facts = async (files: object) =>
    (await inspectApp(await xdc({ ...GAME, ...files }), 'Poll.XDC')).facts;
  expect((await facts({ 'manifest.toml': `name = "a\\n\\u202eb${'c'.repeat(99)}"` })).name).toBe(
    `a b${'c'.repeat(57)}`,
  );
  expect(await facts({ 'manifest.toml': 'name = 5', 'icon.png': '<svg onload="alert(1)">' })).toMatchObject({
    name: 'Poll',
    icon: null,
    friends: { min: 2, max: 7 },
    wantsLeft: false,
  });
  expect(
    await facts({ 'manifest.toml': '[oasis-games]\nleft_updates = true\nmax_players = 2' }),
  ).toMatchObject({
    friends: { min: 2, max: 2 },
    wantsLeft: true,
  });
});

test('a zip with any bytes changed is read or refused by name', async () => {
  const clean = await xdc(GAME);
  const changes = fc.array(fc.tuple(fc.nat(clean.length - 1), fc.nat(255)), { minLength: 1, maxLength: 4 });
  await fc.assert(
    fc.asyncProperty(changes, async (list) => {
      const bytes = Buffer.from(clean);
      for (const [at, byte] of list) bytes[at] = byte;
      await inspectApp(bytes).catch((error) => expect(error).toBeInstanceOf(AppRefusal));
    }),
    { numRuns: 400 },
  );
});
