import { readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { load } from '../../src/data/package.ts';
import { attachPeer } from '../../src/index.ts';
import { readSecret } from '../../src/ssb/client.ts';
import { box } from '../../src/ssb/private-messages.ts';
import { otherPlayer } from '../support/match-messages.ts';
import { asPlayer } from '../support/matches.ts';
import { moduleOnPeer, mountModule } from '../support/module.ts';
import { startStandIn, VERSIONS } from '../support/oasis.ts';
import { parsePage } from '../support/page.ts';
import { otherAuthor, startPeer } from '../support/peer.ts';
import { tempDir } from '../support/serve.ts';

// Here the games export no rules, so the module carries any update, as it does for a webxdc page.
vi.mock('../../src/generated/servers.ts', () => ({ SERVERS: new Map(), RULES_DIGEST: '' }));

/** The module, attached to a real peer that follows one friend. */
async function setUp({ unboxes = 'only' as 'only' | 'too', ...options } = {}) {
  const peer = await startPeer({ unboxes });
  const cooler = await attachPeer(peer.folder);
  onTestFinished(cooler.close);
  const friend = otherPlayer(peer.id);
  await peer.publish({ type: 'contact', contact: friend.id, following: true });
  const user = await asPlayer(await mountModule({ cooler, ...options }));
  const keys = readSecret(join(peer.folder, 'secret'));
  const sent = async () =>
    (await peer.published()).flatMap((content) =>
      typeof content === 'string' ? load('ssb-keys').unbox(content, keys) : [],
    );
  return { peer, cooler, user, friend, sent, id: friend.matchId() };
}

test.each(['only', 'too'] as const)(
  'whatever peers write, a match stays playable (unbox: %s)',
  async (unboxes) => {
    const { peer, user, friend, id } = await setUp({ unboxes });
    const stranger = otherPlayer(peer.id);
    await peer.add(
      stranger.update(id, 'a', { payload: 'stranger, early' }),
      stranger.invite({ members: [friend.id, peer.id] }),
      stranger.invite({ members: [stranger.id, friend.id] }),
      stranger.invite({ members: [stranger.id, peer.id, peer.id] }),
      // ssb-private1 throws on a malformed box, inside the peer's own database.
      ...(unboxes === 'only' ? [stranger.write('AAAA.box'), stranger.write(`${'A'.repeat(2000)}.box`)] : []),
      stranger.write('AAAA.box2'),
      stranger.write(box('just a text' as never, [peer.id])),
      friend.update(id, 'a', { payload: 'before its invitation' }),
      friend.invite(),
      friend.invite({ game: 'tribunal' }),
      friend.update(id, 'a', { payload: 'repeated' }),
      friend.update(id, 'b', { payload: 'x'.repeat(4100) }),
      friend.update(id, 'c', { info: 'no payload' }),
      friend.update(id, 'd', 'no object'),
      friend.update(id, 'no id', { payload: 1 }),
      friend.tell({ kind: 'dance', match: id }),
      friend.write({ type: 'gameMatch', version: 1, kind: 'leave', match: id }),
      friend.update(id, 'e', {
        payload: 'odd',
        from: peer.id,
        left: true,
        serial: 9,
        summary: 7,
        result: 1,
        notify: 2,
      }),
      friend.tell({ version: 2, kind: 'leave', match: id }),
    );
    await peer.add(
      stranger.update(id, 'b', { payload: 'stranger' }),
      stranger.tell({ kind: 'leave', match: id }),
    );
    await user.hasMatch(id, 2);
    expect((await user.send(id, { payload: 'mine' }, 'a')).status).toBe(200);

    expect(await user.updates(id)).toEqual([
      { id: 'a', from: friend.id, payload: 'before its invitation', serial: 1 },
      { id: 'e', from: friend.id, payload: 'odd', serial: 2 },
      { id: 'a', from: peer.id, payload: 'mine', serial: 3 },
    ]);
    expect(await user.matches()).toMatchObject([{ id, game: 'ghostgrid', finished: false }]);
    expect(await user.text(`/games/ghostgrid?match=${id}`)).toContain('has a newer oasis-games');
  },
);

test("a friend's words stay text, and an href stays inside the game", async () => {
  const { peer, user, friend, id } = await setUp();
  const markup = '</script><img id="planted" src=x>';
  const hrefs = [
    'index.html?match=other&level=2#end',
    'javascript:alert(1)',
    '//example.test/',
    '../x',
    '/peer',
    '\\\\x',
  ];
  await peer.add(
    friend.write({ type: 'about', about: friend.id, name: markup }),
    friend.invite(),
    ...hrefs.map((href, at) =>
      friend.update(id, `u${at}`, { payload: 0, href, info: markup, summary: markup }),
    ),
  );
  await user.hasMatch(id, hrefs.length);
  expect((await user.updates(id)).map(({ href }) => href).filter(Boolean)).toEqual([hrefs[0]]);
  for (const path of ['/games', '/games/with-friends', `/games/ghostgrid?match=${id}`]) {
    const { document, text } = await user.page(path);
    expect([path, document.querySelector('#planted'), text.includes(markup)]).toEqual([path, null, true]);
  }
  const { document } = await user.page(`/game-assets/ghostgrid/index.html?match=${id}`);
  const [, setup] = /\}\)\((\{.*\})\);$/.exec(document.querySelector('script').textContent);
  expect(JSON.parse(setup).members[0].name).toBe(markup);

  const shell = await user.page(`/games/ghostgrid?match=${id}&update=1`);
  const frame = new URL(shell.document.querySelector('iframe').getAttribute('src'), user.origin);
  expect([
    frame.pathname,
    frame.searchParams.getAll('match'),
    frame.searchParams.get('level'),
    frame.hash,
  ]).toEqual(['/game-assets/ghostgrid/index.html', [id], '2', '#end']);
});

test("a stranger's invitation is listed apart, and an unknown game can be declined", async () => {
  const { peer, user, friend, id } = await setUp();
  const stranger = otherPlayer(peer.id);
  const theirs = stranger.matchId();
  await peer.add(
    stranger.invite(),
    stranger.update(theirs, 'a', { payload: 0, notify: { '*': 'Look' }, result: { winners: [stranger.id] } }),
    friend.invite({ game: 'chess' }),
  );
  await Promise.all([user.hasMatch(theirs, 1), user.hasMatch(id)]);
  expect(await user.match(theirs)).toMatchObject({
    yourTurn: false,
    unseen: false,
    finished: false,
    winners: null,
  });
  const { texts, text, links } = await user.page('/games/with-friends');
  expect(texts('section:has(.og-row) > h2')).toEqual([
    'Your turn',
    'Invitations from people you do not follow',
  ]);
  expect(text).toContain('You do not have this game');
  expect(links('.og-row a')).toContain(`/games/leave-match?match=${id}&as=decline`);
  expect((await user.get(`/games/ghostgrid?match=${id}`)).status).toBe(404);
  expect((await user.get(`/games/tribunal?match=${theirs}`)).status).toBe(404);
  expect(await user.text(`/games/ghostgrid?match=${friend.matchId('later')}`)).toContain(
    'has not arrived yet',
  );
});

test('sending slows after 20 updates, and a flood is cut at 2,000 from one member', async () => {
  const { peer, user, friend, id } = await setUp();
  await peer.add(friend.invite());
  const flood = Array.from({ length: 2010 }, (_, at) => friend.update(id, `u${at}`, { payload: at }));
  await peer.add(...flood, friend.tell({ kind: 'leave', match: id }));
  await user.hasMatch(id, 2001);
  expect((await user.match(id)).updates).toBe(2001);

  const started = Date.now();
  const answers = await Promise.all(Array.from({ length: 60 }, (_, at) => user.send(id, { payload: at })));
  const slowed = answers.filter(({ status }) => status === 429);
  expect(60 - slowed.length).toBeGreaterThanOrEqual(20);
  expect(60 - slowed.length).toBeLessThanOrEqual(21 + (Date.now() - started) / 1000);
  expect(slowed[0].headers.get('retry-after')).toBe('1');
});

test('the user stops at 2,000 updates, and can still leave', async () => {
  const { peer, user, friend, id } = await setUp();
  await peer.add(friend.invite());
  const own = (at) =>
    box({ type: 'gameMatch', version: 1, kind: 'update', match: id, id: `u${at}`, update: { payload: at } }, [
      peer.id,
    ]);
  await Promise.all(Array.from({ length: 2000 }, (_, at) => peer.publish(own(at))));
  await user.hasMatch(id, 2000);
  expect((await user.send(id, { payload: 0 })).status).toBe(422);
  expect((await user.send(id, { payload: 7 }, 'u7')).status).toBe(200);
  await user.post('/games/leave-match', { match: id });
  expect(await user.match(id)).toMatchObject({ finished: true, updates: 2001 });
});

test('a bad form for a new match is refused with its cause, and publishes nothing', async () => {
  const { peer, user, friend, sent } = await setUp();
  const [other, blocked] = [otherAuthor().id, otherAuthor().id];
  await peer.publish({ type: 'contact', contact: blocked, blocking: true });
  await expect
    .poll(() => user.text(`/games/block-author?id=${encodeURIComponent(blocked)}`))
    .toContain('Unblock');
  const form = (game, ...ids) => [['game', game], ...ids.map((id) => ['with', id])];
  for (const [fields, cause] of [
    [form('chess', friend.id), 'Unknown game'],
    [form('ghostgrid'), 'not for this many people'],
    [form('ghostgrid', friend.id, other), 'not for this many people'],
    [form('ghostgrid', friend.id, friend.id), 'chosen twice'],
    [form('ghostgrid', 'Ben'), 'neither an id'],
    [form('ghostgrid', `@${'A'.repeat(43)}=.ed25519`), 'neither an id'],
    [form('ghostgrid', peer.id), 'your own id'],
    [form('ghostgrid', blocked), 'You block'],
  ]) {
    const response = await user.post('/games/new-match', fields);
    expect([response.status, parsePage(await response.text()).text]).toEqual([
      400,
      expect.stringContaining(cause),
    ]);
  }
  const foreign = await user.post('/games/new-match', form('ghostgrid', friend.id), {
    origin: 'http://other.test',
  });
  expect(foreign.status).toBe(403);
  expect(await sent()).toEqual([]);
});

test('a double tap starts one match, with one inbox notice, and Remind sends one more in a day', async () => {
  const { peer, cooler, user, friend, sent } = await setUp();
  const { document } = await user.page(`/games/with-friends?with=${encodeURIComponent(friend.id)}`);
  const fields = [...new document.defaultView.FormData(document.querySelector('.og-new-match'))];
  const answers = await Promise.all([1, 2].map(() => user.post('/games/new-match', fields)));
  const [link, again] = answers.map(({ headers }) => headers.get('location'));
  expect(again).toBe(link);
  const [{ id }] = await user.matches();
  const notice = {
    type: 'post',
    private: true,
    from: peer.id,
    to: [friend.id],
    text: expect.stringContaining(`](${link})`),
  };
  expect(await sent()).toMatchObject([{ kind: 'invite', game: 'ghostgrid' }, notice]);

  await Promise.all([1, 2].map(() => user.post('/games/remind', { match: id })));
  const restarted = await mountModule({ cooler });
  expect((await restarted.post('/games/remind', { match: id })).status).toBe(302);
  expect((await sent()).slice(1)).toMatchObject([
    notice,
    { ...notice, subject: expect.stringContaining('waiting') },
  ]);
  expect((await restarted.page(link)).texts('#match button')).toEqual([]);
});

test('the largest update fits a message to seven people, and so does each part of a larger one', async () => {
  const { peer, user, friend, id } = await setUp();
  await peer.add(
    friend.invite({ members: [friend.id, peer.id, ...[1, 2, 3, 4, 5].map(() => otherAuthor().id)] }),
  );
  await user.hasMatch(id);
  const payload = `${'\u{1F600}"'.repeat(680)}ab`;
  expect(Buffer.byteLength(JSON.stringify({ payload }))).toBe(4096);
  expect((await user.send(id, { payload }, 'x'.repeat(64), 1)).status).toBe(200);
  expect((await user.send(id, { payload: `${payload}c` }, 'y'.repeat(64), 1)).status).toBe(200);
  expect(await user.updates(id)).toMatchObject([{ payload }, { payload: `${payload}c` }]);
});

test("other people's private messages are tried once, across restarts", async () => {
  const { peer, friend, id } = await setUp();
  const other = otherAuthor();
  const theirs = Array.from({ length: 30 }, () => other.write(box({ type: 'post' }, [other.id])));
  await peer.add(...theirs, friend.invite());
  const tried = [];
  const unbox = (ciphertext, cb) => tried.push(ciphertext) && void peer.client.private.unbox(ciphertext, cb);
  const cooler = { open: async () => handle };
  const handle = Object.assign(Object.create(peer.client), { private: { unbox } });
  const dataDir = tempDir();
  for (const _ of [1, 2]) {
    const user = await asPlayer(await mountModule({ cooler, dataDir }));
    await user.hasMatch(id);
    await user.close();
  }
  expect(theirs.map(({ content }) => tried.filter((one) => one === content).length)).toEqual(
    theirs.map(() => 1),
  );
  expect(readFileSync(join(dataDir, 'tried-messages.json'), 'utf8')).not.toContain('ghostgrid');
});

test('a public site shows and serves no match', async () => {
  const { peer, user, friend, id } = await setUp({ host: { isPublic: true } });
  await peer.add(friend.invite());
  await user.ready();
  const query = new URLSearchParams({ match: id, self: peer.id });
  for (const path of [
    'with-friends',
    'matches.json',
    'match-changes',
    'ghostgrid',
    'ghostgrid/updates',
    'leave-match',
  ])
    expect([path, (await user.get(`/games/${path}?${query}`)).status]).toEqual([path, 404]);
  expect((await user.get(`/game-assets/ghostgrid/index.html?${query}`)).status).toBe(404);
  expect((await user.post('/games/new-match', { game: 'ghostgrid', with: friend.id })).status).toBe(403);
  expect(await user.text('/games')).not.toMatch(/with-friends|Your turn/);
});

test('on a peer that cannot unbox, the hall works and the page says why matches are off', async () => {
  const site = await moduleOnPeer();
  const cooler = await attachPeer(site.peer.folder);
  onTestFinished(cooler.close);
  for (const one of [site, await mountModule({ cooler })]) {
    expect(await one.text('/games/with-friends')).toContain('cannot open private messages');
    expect((await one.post('/games/new-match', { game: 'ghostgrid', with: otherAuthor().id })).status).toBe(
      503,
    );
    expect((await one.submit('tribunal', 5)).status).toBe(302);
    expect(await one.scores('tribunal')).toEqual([5]);
  }
});

test.each(VERSIONS)(
  "in Oasis %s, a friend's updates keep their order through a restart, whatever dates they claim",
  async (version) => {
    const env = { HOME: tempDir() };
    const before = await asPlayer(await startStandIn({ version, env }));
    const friend = otherPlayer(before.id);
    const id = friend.matchId();
    await before.peer('add', friend.invite());
    for (const [at, map] of ['small', 'medium', 'large'].entries()) {
      const payload = { version: 1, move: { type: 'start', map } };
      await before.peer('add', friend.update(id, map, { payload }, 9 - at));
    }
    await before.close();
    for (const cache of readdirSync(env.HOME, { recursive: true }).filter((path) =>
      path.endsWith('match-cache'),
    ))
      rmSync(join(env.HOME, cache), { recursive: true });
    const after = await asPlayer(await startStandIn({ version, env }));
    await after.hasMatch(id, 3);
    expect((await after.view(id)).view.map).toBe('small');
  },
);
