import { cpSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { AppListener } from '../../src/apps/listener.ts';
import { readStorage } from '../../src/apps/page-storage.ts';
import { AppStore } from '../../src/apps/store.ts';
import { tempDir } from '../support/serve.ts';

test('added games open with their storage, their updates and their origins', async () => {
  const folder = tempDir();
  cpSync('test/released/version-1/added-games', folder, { recursive: true });
  const store = new AppStore(expect.unreachable);
  await store.open(folder);
  const [{ id, name }] = store.all();
  expect([name, await store.add(await store.read(id), { id })]).toEqual(['Counter', store.find(id)]);
  expect(readStorage(store.dataFolder(id, ''))).toEqual([
    ['level', '3', 1798840000000],
    ['gone', null, 1798840000001],
  ]);
  expect(store.aloneUpdates(id).all()).toEqual([{ id: 'one', payload: { score: 7 } }]);

  const listener = new AppListener(
    async () => {},
    () => {},
  );
  onTestFinished(() => listener.close());
  listener.open(store.folder);
  const [file] = readdirSync(join(folder, 'apps/origins'));
  const wanted = {
    feed: '@me.ed25519',
    game: id,
    match: '',
    language: 'en',
    shell: 'http://127.0.0.1:3000',
  } as const;
  expect(await listener.originFor(wanted)).toContain(`http://${file.replace('.json', '')}.localhost:`);
});
