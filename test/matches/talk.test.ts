// Talk in a match: who sees it, in which order, and what it must never do to the match.
import { JSDOM } from 'jsdom';
import { expect, test } from 'vitest';
import { MAX_LINES } from '../../src/matches/messages.ts';
import { move, playDue, RESIGN, START } from '../support/match-moves.ts';
import { type Friend, meet, passDays, startFriends } from '../support/network.ts';
import { blankGame, giveGame, shareBlobs } from '../support/sent-games.ts';

const textsOf = (html: string, selector: string) =>
  [...JSDOM.fragment(html).querySelectorAll(selector)].map(({ textContent }) => textContent);
const linesAt = async (friend: Friend, id: string) => textsOf(await friend.shell(id), '.og-notes li');
const saidBy = ({ peer }: Friend) => peer.privateOf().filter(({ kind }) => kind === 'say');

async function duel() {
  const [ana, ben] = await startFriends(2);
  const id = await ana.newMatch('ghostgrid', ben);
  meet(ana, ben);
  return { ana, ben, id };
}

test('a line is news and never a turn, before the first move and after the last', async () => {
  const { ana, ben, id } = await duel();
  await ben.shell(id);
  const response = await ana.say(id, 'Ready?');
  expect([response.status, response.headers.get('location')]).toEqual([
    302,
    `/games/ghostgrid?match=${id}#talk`,
  ]);
  meet(ana, ben);
  expect(await ben.match(id)).toMatchObject({ unseen: true, yourTurn: false, updates: 0 });
  expect(await ana.match(id)).toMatchObject({ unseen: false, yourTurn: true });
  expect(await ben.text('/games')).toContain('New message');
  expect(await linesAt(ben, id)).toEqual(['Ana: Ready?']);
  await ben.restart();
  expect((await ben.match(id)).unseen).toBe(false);

  await move(ana, id, START);
  meet(ana, ben);
  await playDue(ben, id);
  await ben.post('/games/leave-match', { match: id });
  await ben.say(id, 'Good game');
  meet(ana, ben);
  expect(await linesAt(ana, id)).toEqual(['Ana: Ready?', 'Ben: Good game']);
  expect(await ana.match(id)).toMatchObject({ finished: true, winners: [ana.id] });
});

test('an answer stands after its question on every peer, whatever the clocks and a repair do', async () => {
  const { ana, ben, id } = await duel();
  passDays(-3, ben);
  for (const [at, friend] of [ana, ben, ana, ben].entries()) {
    await friend.say(id, `${at}`);
    meet(ana, ben);
  }
  await ana.restart(ana.peer.repair);
  for (const friend of [ana, ben])
    expect(await linesAt(friend, id)).toEqual(['Ana: 0', 'Ben: 1', 'Ana: 2', 'Ben: 3']);
});

test('an empty or a long line is refused with its text kept, and a second press sends nothing', async () => {
  const { ana, id } = await duel();
  for (const text of ['', ' \n\u0000', `<b>${'🂡'.repeat(498)}`]) {
    const response = await ana.say(id, text);
    const html = await response.text();
    expect([response.status, textsOf(html, '[role=alert]')]).toEqual([
      400,
      ['A message has 1 to 500 characters.'],
    ]);
    expect(textsOf(html, 'textarea')[0]).toContain(text.slice(3));
  }
  const lost = await ana.say('0'.repeat(32), 'Where am I?');
  expect([lost.status, textsOf(await lost.text(), 'textarea')]).toEqual([404, ['Where am I?']]);
  expect(saidBy(ana)).toEqual([]);

  const press = (token: string) => ana.say(id, '🂡'.repeat(500), { token });
  await Promise.all([press('a'), press('a')]);
  await press('a');
  await press('b');
  expect(saidBy(ana)).toHaveLength(2);
});

test("markup and control characters stay text, and what is malformed or an outsider's is ignored", async () => {
  const [ana, ben, cai] = await startFriends(3);
  const id = await ana.newMatch('ghostgrid', ben);
  const texts = ['<img src=x onerror=alert(1)> [a](b)', 'a\u202eb\u0007\r\nc', '', 'x'.repeat(501), 7, null];
  for (const [at, text] of texts.entries())
    ben.peer.tell([ana.id, ben.id], { kind: 'say', match: id, id: `l${at}`, text, order: at });
  cai.peer.tell([ana.id, cai.id], { kind: 'say', match: id, id: 'l', text: 'Let me in', order: 1 });
  meet(ana, ben, cai);
  expect(await linesAt(ana, id)).toEqual([`Ben: ${texts[0]}`, 'Ben: a b c']);
  expect(await ana.shell(id)).not.toContain('<img src=x');
  expect((await ana.match(id)).unseen).toBe(false);
});

test("a blocked member's talk is neither shown nor news", async () => {
  const { ana, ben, id } = await duel();
  await ben.say(id, 'Rude words');
  meet(ana, ben);
  await ana.post('/games/block-author', { id: ben.id });
  expect((await ana.match(id)).unseen).toBe(false);
  for (const path of [
    `/games/ghostgrid?match=${id}`,
    `/games/talk?match=${id}`,
    '/games',
    '/games/with-friends',
  ])
    expect(await ana.text(path)).not.toMatch(/Rude|New message/);
});

test('a flood is capped and paged, and uses up nothing of the match', async () => {
  const { ana, ben, id } = await duel();
  for (let at = 0; at < MAX_LINES + 50; at++)
    ben.peer.tell([ana.id, ben.id], { kind: 'say', match: id, id: `l${at}`, text: `${at}`, order: at });
  await move(ana, id, START);
  meet(ana, ben);
  for (const friend of [ana, ben])
    await expect.poll(() => linesAt(friend, id)).toContain(`Ben: ${MAX_LINES - 1}`);
  expect((await ben.say(id, 'One more')).status).toBe(422);
  await playDue(ben, id);
  await move(ben, id, RESIGN);
  meet(ana, ben);
  expect((await ana.match(id)).winners).toEqual([ana.id]);
  const latest = await linesAt(ana, id);
  expect([latest.length, latest.at(-1)]).toEqual([40, `Ben: ${MAX_LINES - 1}`]);
  const page = async (number: number) =>
    textsOf(await ana.text(`/games/talk?match=${id}&page=${number}`), '.og-notes li');
  expect([(await page(2)).at(-1), (await page(99))[0]]).toEqual([`Ben: ${MAX_LINES - 41}`, 'Ben: 0']);

  const statuses = await Promise.all(
    Array.from({ length: 40 }, async (_, at) => (await ana.say(id, `${at}`)).status),
  );
  expect(new Set(statuses)).toEqual(new Set([302, 429]));
});

test('what was said in a rematch that gave way stands in the one that is kept', async () => {
  const { ana, ben, id } = await duel();
  await ben.post('/games/leave-match', { match: id });
  meet(ana, ben);
  const rematch = async (friend: Friend) =>
    /match=(\w+)/.exec((await friend.post('/games/rematch', { match: id })).headers.get('location'))[1];
  const [kept, other] = [await rematch(ana), await rematch(ben)];
  await ben.say(other, 'Again!');
  meet(ana, ben);
  await ben.say(other, 'Hello?');
  meet(ana, ben);
  expect(await linesAt(ana, kept)).toEqual(['Ben: Again!', 'Ben: Hello?']);
});

test("a game's info lines all stand among the talk, and a call to move only at its latest", async () => {
  const [ana, ben] = await startFriends(2);
  shareBlobs(ana.peer, ben.peer);
  const game = await blankGame();
  await giveGame(game.file, ana, ben);
  const id = await ana.newMatch(game.id, ben);
  const [check, turn] = [{ info: 'Check' }, { notify: { [`${id}-1`]: 'Your turn' } }];
  for (const update of [turn, check, turn, check, turn])
    expect((await ana.send(id, { payload: 0, ...update })).status).toBe(200);
  meet(ana, ben);
  expect(await linesAt(ben, id)).toEqual(['Ana: Check', 'Ana: Check', 'Ana: Your turn']);
});
