import { expect, test } from 'vitest';
import { dayOf } from '../../src/games/kit/days.ts';
import { shortId } from '../../src/ssb/message.ts';
import { moduleOnPeer, mountModule } from '../support/module.ts';
import { keyOf, otherAuthor, startPeer } from '../support/peer.ts';
import { playedCampaign } from '../support/replays.ts';

const HALL = '/games?filter=scoring';
const crowd = (size: number) =>
  Array.from({ length: size }, (_, at) => otherAuthor().score('tribunal', 100 + at));

test('a score after the first 2,000 messages of the log counts, and no request reads the log', async () => {
  const peer = await startPeer();
  const other = otherAuthor();
  await peer.add(...Array.from({ length: 2100 }, () => other.write({ type: 'post', text: 'Hello' })));
  await peer.add(other.write({ type: 'gameScore', game: 'tribunal', score: 42 }, 1.7e12));

  const calls = [];
  const watched = new Proxy(peer.client, { get: (client, name) => calls.push(name) && client[name] });
  const site = await mountModule({ cooler: { open: async () => watched } });
  await site.ready();
  calls.length = 0;
  expect((await site.hall()).tribunal).toStrictEqual([
    {
      author: other.id,
      name: `${other.id.slice(0, 9)}…`,
      score: 42,
      game: 'tribunal',
      ts: 1.7e12,
      verified: false,
    },
  ]);
  expect((await site.page(HALL)).texts('tbody td')).toEqual([
    '1',
    `${other.id.slice(0, 9)}…`,
    '42',
    expect.stringMatching(/^Nov 1[45], 2023$/),
  ]);
  expect((await site.page('/games')).scores('.og-record')).toEqual([42]);
  expect(calls.filter((name) => /Stream|ByType/.test(String(name)))).toEqual([]);
});

test('a ready hall has every old score, and misses none that arrives while it catches up', async () => {
  const peer = await startPeer();
  const scores = crowd(900);
  await peer.add(...scores.slice(0, 750));
  const ranked = async (site) =>
    (await site.page('/games/tribunal/ranking?page=99')).texts('tbody td:first-child').at(-1);
  const first = await mountModule({ cooler: peer.cooler });
  await first.ready();
  expect(await ranked(first)).toBe('750');

  const [second] = await Promise.all([mountModule({ cooler: peer.cooler }), peer.add(...scores.slice(750))]);
  await expect.poll(() => ranked(second)).toBe('900');
});

test("a peer's wrong scores, withdrawn scores and blocked authors are left out, live", async () => {
  const site = await moduleOnPeer();
  const [ana, bo, cy] = [otherAuthor(), otherAuthor(), otherAuthor()];
  const best = ana.score('tribunal', 30);
  await site.peer.add(
    best,
    ana.score('tribunal', 3),
    bo.score('tribunal', 20),
    ...[1e300, '9000', true, null].map((score) => cy.score('tribunal', score)),
  );
  await expect.poll(() => site.scores('tribunal')).toEqual([30, 20]);
  await site.peer.add(ana.write({ type: 'tombstone', target: keyOf(best) }));
  await expect.poll(() => site.scores('tribunal')).toEqual([20, 3]);
  await site.peer.publish({ type: 'contact', contact: bo.id, blocking: true, recps: [site.peer.id] });
  await expect.poll(() => site.scores('tribunal')).toEqual([3]);
  await site.peer.publish({ type: 'contact', contact: bo.id, blocking: false });
  await expect.poll(() => site.scores('tribunal')).toEqual([20, 3]);
});

test('an old score, name or tombstone that only this user can read does not count', async () => {
  const peer = await startPeer();
  const { key } = await peer.publish({ type: 'gameScore', game: 'tribunal', score: 5 });
  const secrets = [
    { type: 'gameScore', game: 'tribunal', score: 9 },
    { type: 'about', about: peer.id, name: 'Secret' },
    { type: 'tombstone', target: key },
  ];
  for (const content of secrets) await peer.publish({ ...content, recps: [peer.id] });
  const site = await mountModule({ cooler: peer.cooler });
  await site.ready();
  expect((await site.hall()).tribunal).toMatchObject([{ score: 5, name: shortId(peer.id) }]);
});

test('the page after a submission shows it, says whether it is a personal best, and gives a rank outside the top ten', async () => {
  const site = await moduleOnPeer();
  await site.peer.add(...crowd(12));
  await expect.poll(async () => (await site.page('/games/tribunal/ranking')).scores()).toHaveLength(12);

  await site.submit('tribunal', 50);
  const first = await site.page(HALL);
  expect(first.texts('[role=status]')[0]).toMatch(
    /50 in Tribunal Social.*A new personal best! Your rank: 13 of 13/,
  );
  expect(first.texts('tbody td:first-child')).toEqual([
    '1',
    '2',
    '3',
    '4',
    '5',
    '6',
    '7',
    '8',
    '9',
    '10',
    '13',
  ]);
  expect(await site.scores('tribunal')).toHaveLength(10);

  await site.submit('tribunal', 40);
  expect((await site.page(HALL)).texts('[role=status]')[0]).toMatch(
    /40 in Tribunal Social.*Your best is still 50/,
  );
});

test("a game's page has the full ranking in pages, and a chart of your own scores", async () => {
  const site = await moduleOnPeer();
  await site.peer.add(...crowd(120));
  for (const score of [500, 900, 700]) await site.submit('tribunal', score);
  await expect
    .poll(async () => (await site.page('/games/tribunal/ranking?page=99')).scores())
    .toHaveLength(22);
  const { scores, document, links } = await site.page('/games/tribunal/ranking');
  expect(scores()).toHaveLength(100);
  expect(links('.og-pager a')).toEqual(['/games/tribunal/ranking?page=2']);
  expect(scores('.og-history')).toEqual([700, 900, 500]);
  const heights = [...document.querySelectorAll('svg circle')].map((dot) =>
    Number.parseFloat(dot.getAttribute('cy')),
  );
  expect(heights.toSorted((a, b) => a - b)).toEqual([heights[1], heights[2], heights[0]]);
});

test('there are boards for this week and for the people you follow', async () => {
  const site = await moduleOnPeer();
  const [friend, stranger] = [otherAuthor(), otherAuthor()];
  await site.peer.publish({ type: 'contact', contact: friend.id, following: true });
  await site.peer.add(
    friend.write({ type: 'gameScore', game: 'tribunal', score: 9 }, Date.now() - 8 * 86_400_000),
    stranger.score('tribunal', 5),
  );
  const board = async (name) => (await site.page(`${HALL}&board=${name}`)).scores();
  await expect
    .poll(async () => [await board('all'), await board('week'), await board('following')])
    .toEqual([[9, 5], [5], [9]]);
});

test("peers' replays are checked in the background, marked, and can be watched", async () => {
  const site = await moduleOnPeer();
  const { score, replay } = playedCampaign(3);
  const claims = [
    [score, replay],
    [score, replay],
    [score + 1, replay],
    [score + 2, replay.slice(0, -9)],
    [2, '7.later'],
    [1, undefined],
    [9_000_000, undefined],
  ];
  await site.peer.add(
    ...claims.map(([total, text]) => otherAuthor().score('ghostgrid', total, { replay: text })),
  );
  await expect
    .poll(async () => (await site.page(HALL)).texts('.og-proof > :first-child'))
    .toEqual(['Verified', 'Verified', 'Unverified', 'Unverified']);
  expect((await site.hall()).ghostgrid.map((row) => [row.score, row.verified])).toEqual([
    [score, true],
    [score, true],
    [2, false],
    [1, false],
  ]);

  const { texts, links, scores } = await site.page(`${HALL}&verified=1`);
  expect([scores(), texts('.og-shared').length]).toEqual([[score, score], 2]);
  const [watch, playSeed] = links('.og-proof a');
  expect(playSeed).toBe('/games/ghostgrid?seed=3&difficulty=easy#play');
  expect((await site.page(watch)).document.querySelector('iframe').src.split('#')[1]).toBe(
    `replay=${replay}`,
  );
  expect((await site.get('/games/ghostgrid?watch=%25none')).status).toBe(404);
});

test('each day has a board of its challenge alone', async () => {
  const site = await moduleOnPeer();
  const today = Number(dayOf(Date.now()).replaceAll('-', ''));
  const played = [
    playedCampaign(today, 'hard'),
    playedCampaign(20240229, 'hard'),
    playedCampaign(today, 'easy'),
  ];
  for (const { score, replay } of played) await site.submit('ghostgrid', score, replay);
  const daily = (day) => site.page(`/games/ghostgrid/ranking?board=daily&day=${day}`);
  expect((await daily('')).scores()).toEqual([played[0].score]);
  expect((await daily('2024-02-30')).scores()).toEqual([played[0].score]);
  const leapDay = await daily('2024-02-29');
  expect(leapDay.scores()).toEqual([played[1].score]);
  expect(leapDay.links('.og-pager a')).toEqual([
    '/games/ghostgrid/ranking?board=daily&day=2024-02-28',
    '/games/ghostgrid/ranking?board=daily&day=2024-03-01',
    '/games/ghostgrid?seed=20240229&difficulty=hard#play',
  ]);
});

test('a public site takes no POST, names only those who agreed, and shows nothing as "yours"', async () => {
  const site = await moduleOnPeer({ host: { isPublic: true } });
  const open = otherAuthor();
  await site.peer.add(
    open.write({ type: 'about', about: open.id, name: 'Open', publicWebHosting: true }),
    open.score('tribunal', 9),
  );
  await site.peer.publish({ type: 'about', about: site.peer.id, name: 'Private' });
  await site.peer.publish({ type: 'gameScore', game: 'tribunal', score: 5 });
  await expect
    .poll(async () => (await site.hall()).tribunal.map(({ name }) => name))
    .toEqual(['Open', `${site.peer.id.slice(0, 9)}…`]);
  expect((await site.page('/games/tribunal/ranking')).text).not.toMatch(/Private|You|Withdraw/);
  expect((await site.submit('tribunal', 7)).status).toBe(403);
});

test('authors whose names look alike are told apart, and an invisible name is no name', async () => {
  const site = await moduleOnPeer();
  const names = ['Ana', ' ａn\u200ba', 'Bo', '\u200b', '\u3164', '@abcdefgh…'];
  const authors = names.map(otherAuthor);
  const rename = (at, name) => authors[at].write({ type: 'about', about: authors[at].id, name });
  await site.peer.add(
    ...authors.flatMap((author, at) => [rename(at, names[at]), author.score('tribunal', 9 - at)]),
  );
  const ids = authors.map(({ id }) => shortId(id));
  const rows = async () => (await site.page(HALL)).texts('tbody td:nth-child(2)');
  await expect
    .poll(rows)
    .toEqual([`Ana${ids[0]}`, `ａn\u200ba${ids[1]}`, 'Bo', ids[3], ids[4], `@abcdefgh…${ids[5]}`]);
  await site.peer.add(rename(1, 'Cy'));
  await expect.poll(async () => (await rows()).slice(0, 2)).toEqual(['Ana', 'Cy']);
});

test("any row but the user's own leads to blocking its author, and back to how it was", async () => {
  const site = await moduleOnPeer();
  const other = otherAuthor();
  await site.peer.add(other.score('tribunal', 9));
  await site.peer.publish({ type: 'contact', contact: other.id, following: true });
  await site.submit('tribunal', 1);
  await expect.poll(() => site.scores('tribunal')).toEqual([9, 1]);
  const [link, ...more] = (await site.page(HALL)).links('tbody .og-more');
  const formFields = async () => {
    const inputs = (await site.page(link)).document.querySelectorAll('form input');
    return Object.fromEntries([...inputs].map(({ name, value }) => [name, value]));
  };
  const block = await formFields();
  for (let taps = 0; taps < 2; taps++)
    expect((await site.post('/games/block-author', block)).headers.get('location')).toBe(link);
  expect([more, await site.scores('tribunal')]).toEqual([[], [1]]);
  await site.post('/games/block-author', await formFields());
  expect(await site.scores('tribunal')).toEqual([9, 1]);
  expect((await site.peer.published()).slice(2)).toMatchObject([
    { blocking: true },
    { following: true, blocking: false },
  ]);
  for (const id of ['bob', site.peer.id])
    expect((await site.post('/games/block-author', { id })).status).toBe(400);

  const open = await mountModule({ cooler: site.peer.cooler, host: { isPublic: true } });
  await open.ready();
  expect([(await open.page(HALL)).links('.og-more'), (await open.get(link)).status]).toEqual([[], 404]);
});

test('a search matches its words in any order, and neither it nor a withdrawal drops the chosen board', async () => {
  const site = await moduleOnPeer();
  expect((await site.page(`${HALL}&q=loot++GHOST`)).texts('.og-unscored a')).toEqual(['Ghost Grid']);
  const { document, texts } = await site.page(`${HALL}&q=tribunal&board=week&verified=1`);
  expect(texts('.og-empty')).toEqual(["This game's scores cannot be verified."]);
  expect([...document.querySelectorAll('search input')].map(({ name, value }) => `${name}=${value}`)).toEqual(
    ['filter=scoring', 'board=week', 'verified=1', 'q=tribunal'],
  );

  await site.submit('tribunal', 5);
  const form = (await site.page('/games/tribunal/ranking?board=week')).document.querySelector('details form');
  const { headers } = await site.post(form.getAttribute('action'), {
    key: form.querySelector('input').value,
  });
  expect(headers.get('location')).toBe('/games/tribunal/ranking?board=week');
});

test('only a game with scores has a section, and one line leads to the rest', async () => {
  const games = ['snake', 'pong'].map((id) => ({
    id,
    title: { en: id },
    description: { en: '' },
    scoring: true,
  }));
  const site = await moduleOnPeer({ host: { games } });
  await site.submit('pong', 12);
  const { texts } = await site.page('/games?filter=scoring');
  expect([texts('.og-panel h2'), texts('.og-unscored a')]).toEqual([
    ['pong'],
    ['snake', 'Tribunal Social', 'Ghost Grid'],
  ]);
});
