import { readdirSync } from 'node:fs';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { moduleOnPeer, mountModule } from '../support/module.ts';
import { startFriend } from '../support/network.ts';
import { parsePage } from '../support/page.ts';
import { keyOf, otherAuthor } from '../support/peer.ts';
import { playedCampaign } from '../support/replays.ts';
import { serve, tempDir } from '../support/serve.ts';

const FORM = 'application/x-www-form-urlencoded';
const JSON_TYPE = 'application/json';
const TOY = { id: 'toy', title: { en: 'Toy' }, description: { en: 'No scores' }, scoring: false };

function send({ origin }, body, type?: string, headers = {}) {
  const typed = type ? { 'content-type': type } : {};
  return fetch(`${origin}/games/submit-score`, {
    method: 'POST',
    body,
    headers: { origin, ...typed, ...headers },
    redirect: 'manual',
    duplex: 'half',
  });
}

function multipart(...fields) {
  const form = new FormData();
  for (const [name, value] of fields) form.append(name, value);
  return form;
}

async function outcomeOf(response: Response) {
  return `${response.status} ${parsePage(await response.text()).texts('[role=alert] p')[0]}`;
}

test('a form, multipart and JSON are each published as exactly { type, game, score }', async () => {
  const site = await moduleOnPeer();
  const responses = [
    await send(site, 'game=tribunal&score=012.5&alias=Ana&replay=', FORM),
    await send(site, multipart(['game', 'tribunal'], ['score', '9999999'])),
    await send(site, '{"game":"tribunal","score":0}', JSON_TYPE),
    await send(site, '{"game":"tribunal","score":"7","note":"\\"score\\":"}', JSON_TYPE),
  ];
  for (const { status, headers } of responses)
    expect([status, headers.get('location')]).toEqual([302, '/games?filter=scoring']);
  expect(await site.peer.published()).toStrictEqual(
    [13, 9_999_999, 0, 7].map((score) => ({ type: 'gameScore', game: 'tribunal', score })),
  );
});

test('a bad submission gets a page that names the cause, and nothing is published', async () => {
  const site = await moduleOnPeer({ host: { games: [TOY] } });
  const big = `game=tribunal&score=1&pad=${'x'.repeat(64 * 1024)}`;
  const table = [
    ['game=chess&score=1', FORM, /^400 Unknown game/],
    ['game=__proto__&score=1', FORM, /^400 Unknown game/],
    ['score=1', FORM, /^400 Unknown game/],
    ['game=toy&score=1', FORM, /^400 .*keeps no scores/],
    ['game=tribunal', FORM, /^400 .*empty/],
    ['game=tribunal&score=', FORM, /^400 .*empty/],
    ['game=tribunal&score=1&score=2', FORM, /^400 .*twice/],
    ['game=tribunal&score[]=1', FORM, /^400 .*empty/],
    [multipart(['game', 'tribunal'], ['score', '1'], ['score', '1']), undefined, /^400 .*twice/],
    ['game=tribunal&score=-1', FORM, /^400 .*negative/],
    ['{"game":"tribunal","score":-0.2}', JSON_TYPE, /^400 .*negative/],
    ['game=tribunal&score=9999999.4', FORM, /^400 .*too large/],
    ['{"game":"tribunal","score":1e300}', JSON_TYPE, /^400 .*too large/],
    ...['0x10', '1e3', '%201', '1,5', '.5', 'NaN', '١٢'].map((score) => [
      `game=tribunal&score=${score}`,
      FORM,
      /^400 .*not a decimal/,
    ]),
    ...['true', 'null', '[1]'].map((score) => [
      `{"game":"tribunal","score":${score}}`,
      JSON_TYPE,
      /^400 .*not a decimal/,
    ]),
    [multipart(['game', 'tribunal'], ['score', new Blob(['1'])]), undefined, /^400 .*not a decimal/],
    ['game=tribunal&score=1&replay=1.x', FORM, /^400 .*takes no replay/],
    ['{"game":', JSON_TYPE, /^400 .*could not be read/],
    ['null', JSON_TYPE, /^400 .*could not be read/],
    ['game=tribunal&score=1', 'text/plain', /^400 .*could not be read/],
    ['--x', 'multipart/form-data; boundary=x', /^400 .*could not be read/],
    [big, FORM, /^413 .*too large/],
    [new Blob([big]).stream(), FORM, /^413 .*too large/],
    [
      multipart(['game', 'tribunal'], ['score', '1'], ['file', new Blob([big])]),
      undefined,
      /^413 .*too large/,
    ],
  ];
  const upload = new Response(multipart(['game', 'tribunal'], ['score', '1'], ['file', new Blob([big])]));
  table.push([upload.body, upload.headers.get('content-type'), /^413 .*too large/]);
  for (const [body, type, expected] of table) {
    expect(await outcomeOf(await send(site, body, type)), String(body).slice(0, 60)).toMatch(expected);
  }
  expect(await site.peer.published()).toEqual([]);
});

test('a multipart field may state its type, and an upload beside it never reaches the disk', async () => {
  const TMPDIR = tempDir();
  const site = await serve({ env: { TMPDIR } });
  const part = (header, value) =>
    `--x\r\nContent-Disposition: form-data; ${header}\r\nContent-Type: text/plain\r\n\r\n${value}\r\n`;
  const body = `${part('name="game"', 'tribunal')}${part('name="score"', 4)}${part('name="f"; filename="f.txt"', 'hello')}--x--\r\n`;
  expect((await send(site, body, 'multipart/form-data; boundary=x')).status).toBe(302);
  expect([await site.scores('tribunal'), readdirSync(TMPDIR)]).toEqual([[4], []]);
});

test('a POST must come from this very origin', async () => {
  const site = await moduleOnPeer();
  const from = async (headers) =>
    (
      await fetch(`${site.origin}/games/submit-score`, {
        method: 'POST',
        body: new URLSearchParams('game=tribunal&score=1'),
        headers,
        redirect: 'manual',
      })
    ).status;
  for (const headers of [
    {},
    { origin: 'null' },
    { origin: 'http://127.0.0.1:1' },
    { referer: 'http://other.test/' },
    { origin: 'http://other.test', referer: site.origin },
  ]) {
    expect(await from(headers), JSON.stringify(headers)).toBe(403);
  }
  expect(await site.peer.published()).toEqual([]);
  expect(await from({ referer: `${site.origin}/games/tribunal` })).toBe(302);
});

describe('repeats', () => {
  test('a double click publishes once, and the same score a minute later again', async () => {
    const site = await moduleOnPeer();
    const clicks = await Promise.all([
      site.submit('tribunal', 5),
      site.submit('tribunal', '5.2'),
      site.submit('tribunal', 5),
    ]);
    expect([...clicks, await site.submit('tribunal', 5)].map(({ status }) => status)).toEqual([
      302, 302, 302, 302,
    ]);
    expect(await site.peer.published()).toHaveLength(1);

    vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + 61_000 });
    onTestFinished(() => void vi.useRealTimers());
    await site.submit('tribunal', 5);
    expect(await site.peer.published()).toHaveLength(2);
  });

  test('40 scores, each submitted a dozen times a millisecond apart, are 40 messages', async () => {
    const site = await moduleOnPeer();
    for (let score = 0; score < 40; score++) {
      const later = (delay) => new Promise((resolve) => setTimeout(resolve, delay));
      await Promise.all(
        Array.from({ length: 12 }, (_, at) => later(at).then(() => site.submit('tribunal', score))),
      );
    }
    expect((await site.peer.published()).map(({ score }) => score)).toEqual([...Array(40).keys()]);
  });

  test('a page that says when it first sent its score publishes it once, however much later', async () => {
    const site = await moduleOnPeer();
    const fields = { game: 'tribunal', score: 5, firstSent: Date.now() };
    await site.submit('tribunal', 5);
    vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + 86_400_000 });
    onTestFinished(() => void vi.useRealTimers());
    expect((await site.post('/games/submit-score', fields)).status).toBe(302);
    expect(await site.peer.published()).toHaveLength(1);
  });

  test('a repeat is known after a restart', async () => {
    const { peer, submit, close } = await moduleOnPeer();
    await submit('tribunal', 5);
    await close();
    const again = await mountModule({ cooler: peer.cooler });
    expect((await again.submit('tribunal', 5)).status).toBe(302);
    expect(await peer.published()).toHaveLength(1);
  });
});

describe('replays', () => {
  test('a true one is published beside its score, and is verified at once', async () => {
    const site = await moduleOnPeer();
    const { score, replay } = playedCampaign(1);
    await site.submit('ghostgrid', score, replay);
    expect(await site.peer.published()).toStrictEqual([
      { type: 'gameScore', game: 'ghostgrid', score, replay },
    ]);
    expect((await site.hall()).ghostgrid).toMatchObject([{ score, verified: true }]);
  });

  test('any other is refused by name', async () => {
    const site = await moduleOnPeer();
    const { score, replay } = playedCampaign(1);
    const table = [
      [score + 1, replay, /^400 .*another total/],
      [score, replay.slice(0, -9), /^400 .*damaged/],
      [score, `9${replay.slice(1)}`, /^400 .*unknown version/],
      [score, replay.padEnd(7701, 'A'), /^400 .*too long/],
      [score, '"'.repeat(4000), /^400 .*too long/],
      [9_999_999, undefined, /^400 .*higher than this game/],
    ];
    for (const [total, text, expected] of table)
      expect(await outcomeOf(await site.submit('ghostgrid', total, text))).toMatch(expected);
    expect(await site.peer.published()).toEqual([]);
  });
});

test("a player withdraws their own score once, nobody else's, and may submit it anew", async () => {
  const site = await moduleOnPeer();
  const theirs = otherAuthor().score('tribunal', 1);
  await site.peer.add(theirs);
  await site.submit('tribunal', 5);
  await site.submit('tribunal', 9);
  await expect.poll(() => site.scores('tribunal')).toEqual([9, 1]);
  const key = (await site.page('/games/tribunal/ranking')).document.querySelector('[name=key]').value;

  const withdraw = async (key) => (await site.post('/games/withdraw-score', { key })).status;
  expect([
    await withdraw(keyOf(theirs)),
    await withdraw('%none'),
    await withdraw(key),
    await withdraw(key),
  ]).toEqual([403, 400, 302, 302]);
  expect(await site.scores('tribunal')).toEqual([5, 1]);
  expect((await site.peer.published()).slice(2)).toEqual([{ type: 'tombstone', target: key }]);
  await site.submit('tribunal', 9);
  expect(await site.scores('tribunal')).toEqual([9, 1]);
});

test('Play again outlasts the talk that follows a party, but not the evening', async () => {
  const host = await startFriend();
  const hall = (await host.submit('tribunal', 5)).headers.get('location');
  const offersAfter = async (minutes: number) => {
    host.peer.clock.ahead = minutes * 60_000;
    return (await host.text(hall)).includes('again=1');
  };
  expect([await offersAfter(0), await offersAfter(30), await offersAfter(120)]).toEqual([true, true, false]);
});
