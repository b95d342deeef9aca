import { existsSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { attachPeer } from '../../src/ssb/attached.ts';
import { mountModule } from '../support/module.ts';
import { parsePage } from '../support/page.ts';
import { freePort, otherAuthor, startPeer } from '../support/peer.ts';
import { serve, tempDir } from '../support/serve.ts';

const attachedTo = ({ folder }, options = {}) => serve({ args: ['--attach', folder], ...options });
const scoresOf = async (peer) => (await peer.published()).map(({ score }) => score);

test("through the socket, scores go to the peer's own feed, and its secret is not needed", async () => {
  const peer = await startPeer();
  renameSync(join(peer.folder, 'secret'), join(peer.folder, 'elsewhere'));
  const site = await attachedTo(peer);
  await site.submit('tribunal', 5);
  expect(await site.status()).toEqual({ id: peer.id, address: null, ready: true });
  expect(await peer.published()).toEqual([{ type: 'gameScore', game: 'tribunal', score: 5 }]);
  expect([existsSync(join(site.home, '.ssb')), existsSync(join(site.dataDir, 'ssb'))]).toEqual([
    false,
    false,
  ]);
});

test('with no socket, the secret and the port and network key of the config are used', async () => {
  const peer = await startPeer({
    socket: false,
    port: await freePort(),
    caps: Buffer.alloc(32, 7).toString('base64'),
  });
  await (await attachedTo(peer)).submit('tribunal', 5);
  expect(await scoresOf(peer)).toEqual([5]);
});

test('when the peer dies, pages answer and a score is kept to send again; when it returns, the hall catches up', async () => {
  const peer = await startPeer();
  const site = await attachedTo(peer);
  await site.submit('tribunal', 5);
  await peer.stop('SIGKILL');

  const refused = await site.submit('tribunal', 8);
  const { document, text } = parsePage(await refused.text());
  expect([refused.status, text]).toEqual([503, expect.stringContaining('Scuttlebutt is unreachable')]);
  const hall = await site.page('/games?filter=scoring');
  expect([hall.scores(), hall.text]).toEqual([[5], expect.stringContaining('not answering')]);
  expect((await site.status()).ready).toBe(false);

  const back = await startPeer({ folder: peer.folder });
  await back.add(otherAuthor().score('tribunal', 6));
  await expect.poll(() => site.scores('tribunal')).toEqual([6, 5]);
  const form = document.querySelector('[role=alert] form');
  const fields = Object.fromEntries(
    [...form.querySelectorAll('input')].map(({ name, value }) => [name, value]),
  );
  expect((await site.post(form.getAttribute('action'), fields)).status).toBe(302);
  expect(await scoresOf(back)).toEqual([5, 8]);
});

test('when the peer hangs, a submission gets its 503, and can be sent again once it wakes', async () => {
  const peer = await startPeer();
  const site = await attachedTo(peer);
  peer.child.kill('SIGSTOP');
  expect((await site.submit('tribunal', 8)).status).toBe(503);
  expect((await site.get('/games?filter=scoring')).status).toBe(200);
  peer.child.kill('SIGCONT');
  await peer.add(otherAuthor().score('tribunal', 6));
  await site.ready();
  expect((await site.submit('tribunal', 8)).status).toBe(302);
  await expect.poll(() => site.scores('tribunal')).toEqual([8, 6]);
  expect(await scoresOf(peer)).toEqual([8]);
});

describe('a publish that timed out', () => {
  /** Submits a score, and freezes the peer just as the publish is sent. */
  async function timeOutAPublish() {
    const peer = await startPeer();
    const cooler = await attachPeer(peer.folder);
    onTestFinished(() => cooler.close());
    const handle = await cooler.open();
    const { publish } = handle;
    handle.publish = (...call) => {
      handle.publish = publish;
      peer.child.kill('SIGSTOP');
      publish(...call);
    };
    const options = { cooler, dataDir: tempDir() };
    const site = await mountModule(options);
    expect((await site.submit('tribunal', 8)).status).toBe(503);
    return { peer, site, options };
  }

  test.each(['the same run', 'a later run'])(
    'and landed when the peer woke is not published again a day later, in %s',
    async (run) => {
      const { peer, site, options } = await timeOutAPublish();
      if (run === 'a later run') await site.close();
      peer.child.kill('SIGCONT');
      await expect.poll(() => scoresOf(peer)).toEqual([8]);
      vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + 86_400_000 });
      onTestFinished(() => void vi.useRealTimers());
      const again = run === 'a later run' ? await mountModule(options) : site;
      await again.ready();
      expect((await again.submit('tribunal', 8)).status).toBe(302);
      expect(await scoresOf(peer)).toEqual([8]);
    },
  );

  test('and was lost with the peer is published when it is sent again', async () => {
    const { peer, site } = await timeOutAPublish();
    await peer.stop('SIGKILL');
    const back = await startPeer({ folder: peer.folder });
    await expect.poll(async () => (await site.submit('tribunal', 8)).status).toBe(302);
    expect(await scoresOf(back)).toEqual([8]);
  });
});

test("a message that stalls the peer's own index stops the hall neither at once nor after a restart", async () => {
  const peer = await startPeer();
  const site = await attachedTo(peer);
  const other = otherAuthor();
  await peer.add(other.write({ type: 'post', mentions: [null] }));
  await peer.add(other.score('tribunal', 6));
  await expect.poll(() => site.scores('tribunal')).toEqual([6]);
  const { sync } = await peer.client.status();
  expect(sync.plugins.links).toBeLessThan(sync.since);

  await site.stop();
  const again = await attachedTo(peer);
  await again.submit('tribunal', 7);
  expect(await again.scores('tribunal')).toEqual([7, 6]);
});
