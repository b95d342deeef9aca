// Lines with several authors, a list of drafts, and what an idle room leaves. Never change a file in
// version-5/: if a test here fails, undo the change or add a migration.

import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { restartParty } from '../support/party.ts';
import { PartyPage } from '../support/party-page.ts';
import { freePort } from '../support/peer.ts';
import { tempDir } from '../support/serve.ts';
import { openTribunal } from '../support/tribunal-page.ts';
import saves from './version-5/tribunal-saves.json';

const [code, token] = ['GHPF', 'TgpYQLm4z6MVhO6s_ZnFuwXToSlxEIc4'];

test('a party room keeps both authors of a line, and a closed one its titles', async () => {
  const [dataDir, port] = [tempDir(), await freePort()];
  cpSync('test/released/version-5/rooms', join(dataDir, 'rooms'), { recursive: true });
  const file = join(dataDir, `rooms/${code}.jsonl`);
  writeFileSync(file, readFileSync(file, 'utf8').replace('PORT', String(port)));
  const { party, warnings } = await restartParty(dataDir);
  const host = await PartyPage.enter({ code, port }, { token });
  await host.must({ type: 'next' });
  const [, first, second] = host.game.players;
  expect(host.view.writing?.lines).toMatchObject([{ author: first.id, coauthors: [second.id] }]);
  await host.command({ type: 'close' });
  expect(await party.openRoom('tribunal', { amends: { code, token } })).toMatchObject({
    keepsake: [{ alias: 'Player 0', round: 1 }],
  });
  expect(warnings).toEqual([]);
});

test('one device keeps half a plea, and both authors of a line', async () => {
  const page = openTribunal(saves.device);
  await page.press('showBallot');
  expect(page.find<HTMLTextAreaElement>('[name="plea"]')?.value).toBe('Half a plea');
  await page.press('admit', 'applaud', 'next');
  expect([page.text('.exhibit .author')?.trim(), page.text('#notices')]).toEqual(['By Bea and Cy', '']);
});
