// The table of each set of people who have played together.
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { DAY_MS } from '../../src/games/kit/days.ts';
import { lineText } from '../../src/games/tribunal/line-texts.ts';
import { matchIdOf } from '../../src/matches/messages.ts';
import { convictLast, move, OPEN, playDue, RESIGN, START } from '../support/match-moves.ts';
import { type Friend, meet, startFriends } from '../support/network.ts';
import { parsePage } from '../support/page.ts';

const TABLES = '/games/group-tables';
const MARKUP = '<img src=x> & "Keeper"';

const idIn = (response: Response) => /match=(\w+)/.exec(response.headers.get('location'))[1];
const pathOf = async (friend: Friend) => /href="([^"]+\?group=\w+)"/.exec(await friend.text(TABLES))?.[1];

async function tableOf(friend: Friend, { path = undefined as string, language = 'en' } = {}) {
  const headers = { 'accept-language': language };
  const html = await (await fetch(friend.origin + (path ?? (await pathOf(friend))), { headers })).text();
  const { texts } = parsePage(html);
  const [wins, streaks] = [texts('.og-wins'), texts('td.og-streak')];
  return {
    html,
    headline: texts('#group-table h2')[0],
    rows: texts('#group-table .og-author').map((name, at) => `${name} ${wins[at]} ${streaks[at]}`),
    titles: texts('#group-table .og-title'),
    history: texts('#history h3'),
  };
}

/** The creator invites with this date, both move, and the loser resigns. */
async function duel([creator, other]: Friend[], loser: Friend, at: number, nonce = `n${at}`) {
  const members = [creator.id, other.id];
  const id = matchIdOf(creator.id, nonce);
  creator.peer.tell(members, { kind: 'invite', nonce, game: 'ghostgrid', members, at });
  await move(creator, id, START);
  meet(creator, other);
  await playDue(other, id);
  meet(creator, other);
  await move(loser, id, RESIGN);
  meet(creator, other);
  return id;
}

test('a table counts in the order of the invitations, whenever they were played, and equal dates go by id', async () => {
  const [ana, ben] = await startFriends(2);
  expect(await pathOf(ana)).toBeUndefined();
  await duel([ana, ben], ben, 3000);
  expect((await tableOf(ana)).rows).toEqual(['Ana 1 1', 'Ben 0 –']);
  await duel([ben, ana], ben, 2000);
  await duel([ana, ben], ana, 1000);
  for (const friend of [ana, ben]) {
    expect(await tableOf(friend)).toMatchObject({
      headline: 'Ana is ahead by 1. Ana has won 2 in a row.',
      rows: ['Ana 2 2', 'Ben 1 –'],
      history: ['Won by Ana', 'Won by Ana', 'Won by Ben'],
    });
  }
  expect(await ben.text('/games/with-friends')).toContain('won 1, lost 2, drawn 0');

  const [lower, higher] = ['a', 'b'].sort((a, b) => (matchIdOf(ana.id, a) < matchIdOf(ana.id, b) ? -1 : 1));
  await duel([ana, ben], ana, 4000, higher);
  await duel([ana, ben], ben, 4000, lower);
  await ben.restart(ben.loseCache);
  for (const friend of [ana, ben]) expect((await tableOf(friend)).rows).toEqual(['Ana 3 –', 'Ben 2 1']);
});

test("a match that was declined, or whose result is only a member's word, is in no table", async () => {
  const [ana, ben] = await startFriends(2);
  const declined = await ana.newMatch('ghostgrid', ben);
  await move(ana, declined, START);
  const members = [ana.id, ben.id];
  ana.peer.tell(members, { kind: 'invite', nonce: 'n', game: 'other', members });
  for (const { peer } of [ana, ben]) {
    const update = { payload: 1, result: { winners: [ana.id] } };
    peer.tell(members, { kind: 'update', match: matchIdOf(ana.id, 'n'), id: 'u', update });
  }
  meet(ana, ben);
  await ben.post('/games/leave-match', { match: declined });
  meet(ana, ben);
  expect((await ana.matches()).map(({ finished }) => finished)).toEqual([true, true]);
  expect(await ana.text(TABLES)).toContain('your table starts here');
  expect(await ana.text(`${TABLES}?group=%3Cb%3E&page=-1`)).toContain('has reached you yet');
});

test('titles are text, in the language of the reader, and a block hides only the words', async () => {
  const friends = await startFriends(4);
  const [ana, ben, cai, dee] = friends;
  const id = await ana.newMatch('tribunal', ben, cai, dee);
  const ready = (language) => lineText({ key: 'readyTitle.4' }, language);
  await convictLast(friends, id, { text: 'Who?', title: MARKUP }, { text: 'Who else?', title: ready('fr') });

  const table = await tableOf(dee);
  expect(table.rows[0]).toBe('Ana 1 1');
  expect(table.titles).toEqual(expect.arrayContaining([MARKUP, ready('en')]));
  expect([table.titles.length, table.html.includes('<img src=x')]).toEqual([3, false]);
  const german = await tableOf(cai, { language: 'de' });
  expect([german.rows, german.titles.filter((title) => table.titles.includes(title))]).toEqual([
    table.rows,
    [MARKUP],
  ]);
  expect(await dee.text(`/games/tribunal?match=${id}`)).toContain(await pathOf(dee));

  ben.peer.write({ type: 'contact', contact: ana.id, blocking: true });
  await expect.poll(async () => (await tableOf(ben)).html).not.toContain('Keeper');
  const blocking = await tableOf(ben);
  expect(blocking.titles.filter((title) => title === 'A hidden title')).toHaveLength(2);
  expect([blocking.rows, blocking.html.includes('/games/rematch')]).toEqual([table.rows, false]);
  const wonOn = async (friend: Friend) => (await friend.get('/games/tribunal/titles')).json();
  expect(await wonOn(ben)).toEqual([{ id: dee.id, name: 'Dee', titles: [{ key: expect.any(String) }] }]);
  expect((await wonOn(cai))[0].titles).toContainEqual({ text: MARKUP });

  await move(ana, id, { type: 'strike', case: 0, text: MARKUP });
  meet(...friends);
  expect((await tableOf(dee)).titles).toEqual(table.titles.filter((title) => title !== MARKUP));
});

test('a trial that went on without its creator, before they opened it, is in their table too', async () => {
  const friends = await startFriends(4);
  const [ana, ...others] = friends;
  const id = await ana.newMatch('tribunal', ...others);
  meet(...friends);
  vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + 8 * DAY_MS });
  onTestFinished(() => void vi.useRealTimers());
  expect((await others[2].post('/games/claim', { match: id })).status).toBe(302);
  for (let visit = 0; visit < 4; visit++) {
    for (const friend of others) {
      meet(...others);
      await playDue(friend, id);
    }
  }
  await move(ana, id, OPEN);
  meet(...friends);
  const [first, ...rest] = await Promise.all(
    friends.map(async (each) => ({ ...(await tableOf(each)), html: '' })),
  );
  expect([first.history.length, (await ana.view(id)).view.opener, rest]).toEqual([
    1,
    1,
    Array(3).fill(first),
  ]);
});

test('a table is paged, and opens no match', async () => {
  const [ana, ben] = await startFriends(2);
  const ids = [];
  for (let at = 1; at <= 11; at++) ids.push(await duel([ana, ben], at === 1 ? ana : ben, at));
  await ana.matches();
  // Opening any of them would now have the log read again.
  await ana.restart(() => {
    for (const id of ids) rmSync(join(ana.dataDir, 'match-cache', `${id}.txt`));
    ana.peer.unboxed = 0;
  });
  const path = await pathOf(ana);
  const [first, second] = [await tableOf(ana), await tableOf(ana, { path: `${path}&page=2` })];
  expect([first.history, second.history]).toEqual([Array(10).fill('Won by Ana'), ['Won by Ben']]);
  expect([second.rows, ana.peer.unboxed]).toEqual([['Ana 10 10', 'Ben 1 –'], 1]);
});

test('Play again starts one match, pressed twice or by two members who are apart, and then leads to it', async () => {
  const [ana, ben] = await startFriends(2);
  await duel([ana, ben], ben, 1000);
  await duel([ben, ana], ben, 2000);
  const formOf = async (friend: Friend) => ({
    match: /name="match" value="(\w+)"/.exec((await tableOf(friend)).html)[1],
  });
  const [anas, bens] = [await formOf(ana), await formOf(ben)];
  const presses = await Promise.all([1, 2].map(() => ana.post('/games/rematch', anas)));
  expect(new Set([...presses, await ana.post('/games/rematch', anas)].map(idIn)).size).toBe(1);
  const kept = idIn(await ben.post('/games/rematch', bens));
  meet(ana, ben);
  for (const friend of [ana, ben]) {
    const open = (await friend.matches()).filter(({ finished }) => !finished);
    expect(open.map(({ id }) => id)).toEqual([kept]);
  }
  await expect.poll(() => ana.peer.privateOf().some(({ kind }) => kind === 'leave')).toBe(true);
  meet(ana, ben);
  for (const friend of [ana, ben]) expect((await tableOf(friend)).html).toContain(`match=${kept}#play`);
});

test('strangers who play among themselves add no table to the list', async () => {
  const [[ana], strangers] = [await startFriends(1), await startFriends(3)];
  const id = await strangers[0].newMatch('tribunal', strangers[1], strangers[2], ana);
  await move(strangers[0], id, { ...OPEN, cases: 3 });
  for (let visit = 0; visit < 4; visit++) {
    for (const each of strangers) {
      meet(...strangers);
      await playDue(each, id);
    }
    meet(ana, ...strangers);
    if (visit === 0) await move(strangers[0], id, (await strangers[0].view(id)).view.close);
  }
  expect([(await ana.match(id)).finished, await pathOf(ana)]).toEqual([true, undefined]);
  ana.peer.write({ type: 'contact', contact: strangers[0].id, following: true });
  await expect.poll(() => pathOf(ana)).toBe(await pathOf(strangers[0]));
});
