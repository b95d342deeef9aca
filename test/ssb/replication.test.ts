import fc from 'fast-check';
import { expect, onTestFinished, test } from 'vitest';
import { call } from '../../src/ssb/calls.ts';
import { EmbeddedPeer } from '../../src/ssb/embedded/peer.ts';
import { befriend, listening, publishedIn } from '../support/friends.ts';
import { fillDraft, messageDrafts, referenceHall } from '../support/hall-reference.ts';
import { freePort, keyOf, otherAuthor, startPeer } from '../support/peer.ts';
import { playedCampaign } from '../support/replays.ts';
import { runCli, serve, tempDir } from '../support/serve.ts';

test("two friends see each other's Ghost Grid score as verified, and a friend of a friend's score too", async () => {
  const ana = await serve({ args: await listening() });
  const [bo, cy] = [await befriend(ana), await befriend(ana)];
  const played = [playedCampaign(1), playedCampaign(2)];
  await ana.submit('ghostgrid', played[0].score, played[0].replay);
  await bo.submit('ghostgrid', played[1].score, played[1].replay);
  await cy.submit('tribunal', 7);
  await cy.post('/peer/name', { name: 'Cy' });

  for (const site of [ana, bo]) {
    await expect
      .poll(async () => (await site.hall()).ghostgrid.map(({ verified }) => verified))
      .toEqual([true, true]);
    await expect.poll(async () => (await site.hall()).tribunal).toMatchObject([{ name: 'Cy', score: 7 }]);
  }
  expect(await ana.hall()).toEqual(await bo.hall());
  expect((await ana.page('/peer')).texts('li .og-footnote')).toEqual(['Connected', 'Connected']);
});

test('a friend who is already connected gets the feed of each newcomer that we follow', async () => {
  const ana = await serve({ args: await listening() });
  const bo = await befriend(ana);
  for (let score = 1; score <= 5; score++) {
    await (await befriend(ana)).submit('tribunal', score);
    await expect.poll(async () => (await bo.scores('tribunal'))[0]).toBe(score);
  }
});

test('a peer is remembered and redialled, followed once, and scores made offline arrive', async () => {
  const args = await listening();
  const ana = await serve({ args });
  const { address } = await ana.status();
  const bo = await befriend(ana);
  await ana.stop();
  await bo.stop();
  await (await serve({ dataDir: bo.dataDir, args: ['--peer', address] })).stop();

  const boAgain = await serve({ dataDir: bo.dataDir });
  await boAgain.submit('tribunal', 4);
  const anaAgain = await serve({ dataDir: ana.dataDir, args });
  await expect.poll(() => anaAgain.scores('tribunal')).toEqual([4]);
  expect(publishedIn(bo.dataDir, (await boAgain.status()).id).map(({ content }) => content.type)).toEqual([
    'contact',
    'gameScore',
  ]);
});

test('two peers that dial each other replicate', async () => {
  const sites = [await serve({ args: await listening() }), await serve({ args: await listening() })];
  const addresses = await Promise.all(sites.map(async (site) => (await site.status()).address));
  await Promise.all(sites.map((site, at) => site.post('/peer/follow', { peer: addresses[1 - at] })));
  await Promise.all(sites.map((site, at) => site.submit('tribunal', at)));
  for (const site of sites) await expect.poll(() => site.scores('tribunal')).toEqual([1, 0]);
});

test('an invite joins a pub on the same network key, once; a used one is refused in a line', async () => {
  const caps = Buffer.alloc(32, 9).toString('base64');
  const pub = await startPeer({ port: await freePort(), caps });
  await pub.publish({ type: 'gameScore', game: 'tribunal', score: 9 });
  const args = ['--caps', caps, '--invite', await pub.client.invite.create({ uses: 1 })];
  const site = await serve({ args });
  await site.submit('tribunal', 3);
  const { id } = await site.status();
  await expect.poll(() => site.scores('tribunal')).toEqual([9, 3]);
  await expect.poll(async () => (await pub.feedOf(id)).at(-1)?.score).toBe(3);

  await site.stop();
  await serve({ args, dataDir: site.dataDir });
  const { code, stderr } = await runCli('serve', '--port', '0', '--data-dir', tempDir(), ...args);
  expect([code, stderr]).toEqual([
    1,
    expect.stringMatching(/^oasis-games: The pub at .* did not accept the invite.*\n$/),
  ]);
});

test('Ctrl-C ends the process with peers connected, and frees its folder', async () => {
  const ana = await serve({ args: await listening() });
  const bo = await befriend(ana);
  await ana.submit('tribunal', 1);
  await expect.poll(() => bo.scores('tribunal')).toEqual([1]);
  await ana.stop('SIGINT');
  expect(await ana.ended).toMatchObject({ code: 0, stderr: '' });
  expect(await (await serve({ dataDir: ana.dataDir })).scores('tribunal')).toEqual([1]);
});

test('after messages of every wrong shape from peers, the hall equals the plain reference, and again after a restart', async () => {
  const hub = await EmbeddedPeer.start({
    dataDir: tempDir(),
    listen: { host: '127.0.0.1', port: 0 },
    warn: () => {},
  });
  onTestFinished(() => hub.close());
  const handle = await hub.open();
  const authors = Array.from({ length: 40 }, otherAuthor);
  const ids = authors.map(({ id }) => id);
  const messages = [];
  for (const draft of fc.sample(messageDrafts, 600)) {
    const author = authors[draft.by % authors.length];
    const own = messages.filter((message) => message.author === author.id).map(keyOf);
    // ssb-db takes any date that is a number, and no other.
    const timestamp = typeof draft.timestamp === 'number' ? draft.timestamp : -1;
    messages.push(author.write(fillDraft(draft, author.id, ids, own), timestamp));
  }
  messages.push(...authors.slice(0, 3).map((author, at) => author.score('ghostgrid', at)));
  await Promise.all(messages.map((message) => call((cb) => handle.add(message, cb))));
  for (const id of ids) await hub.addPeer({ id, address: null });

  const site = await serve({ args: ['--peer', hub.address] });
  const log = messages.map((value) => ({ key: keyOf(value), value }));
  const expected = referenceHall(log, 'tribunal', 'me');
  expect(expected.length).toBeGreaterThan(20);
  const seen = async ({ page, scores }) => {
    const { document, ...rows } = await page('/games/tribunal/ranking');
    const named = [...document.querySelectorAll('tbody bdi')];
    const tribunal = named.map(({ title, textContent }, at) => ({
      author: title,
      name: textContent,
      score: rows.scores()[at],
    }));
    return [tribunal, await scores('ghostgrid')];
  };
  await expect.poll(() => seen(site)).toEqual([expected, [2, 1, 0]]);
  await site.stop();
  expect((await site.ended).stderr).toBe('');
  expect(await seen(await serve({ dataDir: site.dataDir }))).toEqual([expected, [2, 1, 0]]);
});
