// An added game goes to a friend with its invitation.
import { once } from 'node:events';
import { connect, createServer } from 'node:net';
import { expect, onTestFinished, test } from 'vitest';
import { appIdOf } from '../../src/apps/inspect.ts';
import { encryptApp, newKey } from '../../src/apps/travel-blob.ts';
import { matchIdOf } from '../../src/matches/messages.ts';
import { sizeOfBlob } from '../../src/ssb/blobs.ts';
import { asPlayer, startPlayer, startPlayers } from '../support/matches.ts';
import { meet, startFriends } from '../support/network.ts';
import { startStandIn, VERSIONS } from '../support/oasis.ts';
import { collect, freePort, startPeer } from '../support/peer.ts';
import { blankGame, giveGame, shareBlobs, shellOf } from '../support/sent-games.ts';

const accept = (site, match: string) => site.post('/games/accept-game', { match });
const comes = (site, game: string, match: string) =>
  expect.poll(async () => (await shellOf(site, game, match)).hasFrame).toBe(true);
const invitations = (friend) => friend.peer.privateOf().filter(({ kind }) => kind === 'invite');

test('a friend sees the name, the size and the sender, and nothing is fetched or framed until they choose', async () => {
  const [ana, ben] = await startFriends(2);
  const { held, calls } = shareBlobs(ana.peer, ben.peer);
  const game = await blankGame({ bytes: 90_000, manifest: 'name = "[Go](//a.example) <b>"' });
  await giveGame(game.file, ana);
  const id = await ana.newMatch(game.id, ben);
  meet(ana, ben);
  await ben.hasMatch(id);

  const [{ app, version }] = invitations(ana);
  expect([version, app.name, app.size]).toEqual([1, '[Go](//a.example) <b>', game.file.length]);
  expect(held.get(app.blob).includes('index.html')).toBe(false);
  const { text } = ana.peer.privateOf().find(({ type }) => type === 'post');
  expect(text).toMatch(/^I invite you to a match of Go a example b\n.*you need to update/s);

  expect((await ben.page('/games/with-friends')).texts('.og-row h3 bdi')).toEqual([app.name]);
  const question = await shellOf(ben, game.id, id);
  expect(question.texts('#play h2')).toEqual([`Add ${app.name}?`]);
  expect(question.texts('#play p')[0]).toMatch(/Ana.*89 kB/);
  expect(question.hasFrame).toBe(false);
  await ben.restart();
  expect((await shellOf(ben, game.id, id)).hasFrame).toBe(false);
  expect(calls).toEqual([`0 add ${app.blob}`, `0 push ${app.blob}`]);

  expect((await ben.post('/games/accept-game', { match: id }, { origin: 'http://a.example' })).status).toBe(
    403,
  );
  for (const response of await Promise.all([accept(ben, id), accept(ben, id)]))
    expect(response.headers.get('location')).toBe(`/games/${game.id}?match=${id}#play`);
  await comes(ben, game.id, id);

  // One key and one blob, whoever invites next.
  await ben.post('/games/rematch', { match: id });
  await ana.restart();
  await ana.newMatch(game.id, ben);
  expect([...invitations(ana), ...invitations(ben)].map((each) => each.app)).toEqual([app, app, app]);
  meet(ana, ben);
  await expect.poll(() => ana.match(id)).toMatchObject({ finished: true, winners: [] });
  expect([...ana.warnings, ...ben.warnings]).toEqual([]);
});

test('while a game is on its way, Decline does not stand where Add was', async () => {
  const [ana, ben] = await startFriends(2);
  const { held } = shareBlobs(ana.peer, ben.peer);
  const game = await blankGame();
  await giveGame(game.file, ana);
  const id = await ana.newMatch(game.id, ben);
  held.clear();
  meet(ana, ben);
  await accept(ben, id);
  const { texts } = await shellOf(ben, game.id, id);
  expect([texts('#play :is(button, .og-button)'), texts('#buttons a')]).toEqual([
    [],
    expect.arrayContaining(['Decline']),
  ]);
});

test('what a peer has dropped is offered again, and what it wanted is asked for again, at the next start', async () => {
  const [ana, ben] = await startFriends(2);
  const { held } = shareBlobs(ana.peer, ben.peer);
  const game = await blankGame({ bytes: 5 * 2 ** 20 });
  await giveGame(game.file, ana);
  const id = await ana.newMatch(game.id, ben);
  expect((await shellOf(ana, game.id, id)).html).toContain('some pubs do not carry');
  held.clear();
  meet(ana, ben);
  await accept(ben, id);
  expect((await shellOf(ben, game.id, id)).texts('#play [role=status] p')).toEqual([
    expect.stringContaining('Waiting for Ana, or a pub'),
    expect.stringContaining('some pubs do not carry'),
  ]);
  await ana.restart();
  await expect.poll(() => held.size).toBe(1);
  await ben.restart();
  await comes(ben, game.id, id);
});

test('a blob that is not the game that was named is refused, and an honest invitation to it still works', async () => {
  const [ana, ben] = await startFriends(2);
  const { hold, calls } = shareBlobs(ana.peer, ben.peer);
  const [game, other] = [await blankGame({ bytes: 10 }), await blankGame({ bytes: 10 })];
  const [key, text] = [newKey(), Buffer.from('no zip')];
  const honest = {
    name: 'Blank',
    size: game.file.length,
    key,
    blob: hold(encryptApp(game.id, game.file, key)),
  };
  const invite = async (nonce: string, app: object, id = game.id) => {
    ana.peer.tell([ana.id, ben.id], { kind: 'invite', nonce, game: id, members: [ana.id, ben.id], app });
    meet(ana, ben);
    await ben.hasMatch(matchIdOf(ana.id, nonce));
    return matchIdOf(ana.id, nonce);
  };
  const problemOf = async (match: string, id = game.id) =>
    (await shellOf(ben, id, match)).texts('#play .og-problem').join();

  for (const [nonce, change] of Object.entries({
    otherGame: { blob: hold(encryptApp(game.id, other.file, key)), size: other.file.length },
    otherKey: { key: newKey() },
    otherSize: { size: 10 },
    noBytes: { blob: hold(Buffer.alloc(17)), size: 0 },
  })) {
    const match = await invite(nonce, { ...honest, ...change });
    await accept(ben, match);
    await expect.poll(() => problemOf(match)).toContain('not the game that was named. Ask Ana for the file');
  }
  const noZip = await invite(
    'noZip',
    { ...honest, size: text.length, blob: hold(encryptApp(appIdOf(text), text, key)) },
    appIdOf(text),
  );
  await accept(ben, noZip);
  await expect.poll(() => problemOf(noZip, appIdOf(text))).toContain('is a zip, and this is none');

  calls.length = 0;
  expect((await accept(ben, await invite('huge', { ...honest, size: 2 ** 30 }))).status).toBe(413);
  expect((await accept(ben, await invite('badHash', { ...honest, blob: '../secret' }))).status).toBe(400);
  expect((await accept(ben, 'f'.repeat(32))).status).toBe(404);
  expect(calls).toEqual([]);
  expect((await ben.get(`/games/${game.id}`)).status).toBe(404);

  const match = await invite('honest', honest);
  await accept(ben, match);
  await comes(ben, game.id, match);
});

test('a peer without blobs still plays, and both pages say that the file must be passed on', async () => {
  const [ana, ben] = await startFriends(2);
  const game = await blankGame();
  await giveGame(game.file, ana);
  const bare = await ana.newMatch(game.id, ben);
  expect((await shellOf(ana, game.id, bare)).html).toContain('Your peer cannot carry this game');
  shareBlobs(ana.peer);
  const carried = await ana.newMatch(game.id, ben);
  meet(ana, ben);
  await ben.hasMatch(carried);
  expect((await shellOf(ben, game.id, bare)).html).toContain('did not come with this invitation');
  await accept(ben, carried);
  await expect.poll(async () => (await shellOf(ben, game.id, carried)).html).toContain('cannot fetch files');
  await giveGame(game.file, ben);
  await comes(ben, game.id, bare);
});

test('between two embedded peers it goes directly', async () => {
  const [ana, ben] = (await startPlayers(['Ana', 'Ben'])).players;
  const game = await blankGame({ bytes: 6 * 2 ** 20 });
  await giveGame(game.file, ana);
  const id = await ana.newMatch(game.id, ben);
  await ben.hasMatch(id);
  await accept(ben, id);
  await comes(ben, game.id, id);
});

/** A way to a port on loopback, which stalls once `allowed` bytes have come back through it. */
async function narrowWayTo(port: number) {
  const way = { allowed: 300_000, port: 0 };
  const server = createServer((caller) => {
    const called = connect(port, '127.0.0.1');
    caller.pipe(called).on('data', (bytes) => {
      way.allowed -= bytes.length;
      if (way.allowed > 0) caller.write(bytes);
    });
    for (const end of [caller, called])
      end.on('error', () => {}).on('close', () => [caller.destroy(), called.destroy()]);
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => void server.close());
  return Object.assign(way, { port: server.address().port });
}

test('from an attached peer it waits at a pub, and reaches a friend who is killed in mid-transfer', async () => {
  const port = await freePort();
  const pub = await startPeer({ port, blobs: true });
  const home = await startPeer({ blobs: true, unboxes: 'only', dials: pub.address });
  const ana = await startPlayer({ args: ['--attach', home.folder] });
  const way = await narrowWayTo(port);
  const ben = await startPlayer({ args: ['--peer', pub.address.replace(`:${port}~`, `:${way.port}~`)] });
  await ben.post('/peer/follow', { peer: ana.id });
  await ben.stop();
  for (const [one, other] of [
    [pub, ana],
    [pub, ben],
    [home, pub],
    [home, ben],
  ])
    await one.publish({ type: 'contact', contact: other.id, following: true });

  const game = await blankGame({ bytes: 2_000_000 });
  await giveGame(game.file, ana);
  const id = await ana.newMatch(game.id, ben);
  await expect.poll(async () => (await pub.feedOf(ana.id)).length).toBe(4);
  await expect.poll(() => collect(pub.client.blobs.ls())).toHaveLength(1);
  await Promise.all([ana.stop(), home.stop()]);

  await ben.restart();
  await ben.hasMatch(id);
  expect(way.allowed).toBeGreaterThan(0);
  await accept(ben, id);
  await expect.poll(() => way.allowed).toBeLessThan(0);
  expect((await shellOf(ben, game.id, id)).html).toContain('Blank is on its way');
  await ben.stop('SIGKILL');
  way.allowed = Infinity;
  await ben.restart();
  await comes(ben, game.id, id);
  const [blob] = await collect(pub.client.blobs.ls());
  expect(await sizeOfBlob(pub.client.blobs, blob)).toBe(game.file.length + 17);
});

test.each(VERSIONS)(
  "Oasis %s's peer takes a game, and gives it back after it was removed",
  async (version) => {
    const oasis = await startStandIn({ version });
    await oasis.ready();
    const ana = await asPlayer(oasis);
    const game = await blankGame({ bytes: 100_000 });
    await giveGame(game.file, ana);
    const id = await ana.newMatch(game.id, (await startFriends(1))[0]);
    await ana.post('/games/remove-game', { game: game.id });
    expect((await shellOf(ana, game.id, id)).html).toContain('You have removed this game');
    await accept(ana, id);
    await comes(ana, game.id, id);
  },
);
