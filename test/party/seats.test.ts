import { describe, expect, test } from 'vitest';
import { MINUTE, startParty } from '../support/party.ts';
import { newToken, PartyPage } from '../support/party-page.ts';

describe('a phone that comes back', () => {
  const ways: [string, (phone: PartyPage) => unknown][] = [
    ['reloaded', (phone) => phone.socket.close()],
    ['was cut off', (phone) => phone.socket.terminate()],
    ['changed network, leaving its old socket open and silent', (phone) => phone.socket.pause()],
  ];

  test.each(ways)(
    'gets its seat, its vote and the time left, nine minutes after it %s',
    async (_, vanish) => {
      const { gather, clock } = startParty();
      const group = await (await gather(4, { settings: { timerSeconds: 600 } })).playTo('caseVoting');
      const phone = group.phones[2];
      await group.vote(phone);
      vanish(phone);
      await clock.wind(9 * MINUTE);

      const back = await PartyPage.enter(group.room, { token: phone.token });
      expect(back.seat).toBe(phone.seat);
      expect(back.game.currentRound?.ownVote?.accused).toEqual([group.phones[0].seat]);
      expect(back.view.msLeft).toBe(MINUTE);
    },
  );

  test('after ten minutes asleep was shown as offline, and still has its seat and vote', async () => {
    const { gather, clock } = startParty({ limits: { heartbeatMs: 5 * MINUTE } });
    const group = await (await gather()).playTo('caseVoting');
    const sleeper = group.phones.pop() as PartyPage;
    await group.vote(sleeper);
    sleeper.socket.pause();
    for (let beats = 0; beats < 2; beats++) {
      await clock.wind(5 * MINUTE);
      await group.sync();
    }
    expect(group.host.view.offline).toEqual([sleeper.seat]);

    const back = await PartyPage.enter(group.room, { token: sleeper.token });
    expect([back.seat, back.view.offline, back.game.currentRound?.voted]).toEqual([
      sleeper.seat,
      [],
      [sleeper.seat],
    ]);
    expect(back.game.currentRound?.ownVote).not.toBeNull();
  });

  test('before it heard that it had joined takes one seat, not two', async () => {
    const room = await startParty().open();
    const entry = { token: newToken(), alias: 'Ana' };
    (await PartyPage.enter(room, entry)).socket.terminate();
    const again = await PartyPage.enter(room, entry);
    expect(again.game.players.map(({ alias }) => alias)).toEqual(['Ana']);
  });
});

describe('a seat', () => {
  test('cannot be had by its alias, even while its phone is away', async () => {
    const { room, phones } = await startParty().gather();
    phones[0].socket.close();
    await phones[0].closed;
    expect((await PartyPage.enter(room, { alias: 'PLAYER 0' })).bye).toBe('aliasTaken');
    expect((await PartyPage.enter(room, {})).bye).toBe('noSeat');
  });

  test('goes to a second tab, and the first is told', async () => {
    const { room, phones, host } = await startParty().gather();
    const tab = await PartyPage.enter(room, { token: phones[0].token });
    await phones[0].closed;
    await host.sync();
    expect([phones[0].bye, tab.seat, host.view.offline]).toEqual(['replaced', phones[0].seat, []]);
  });

  test('is not opened by its token in another room', async () => {
    const { gather, open } = startParty();
    const { room } = await gather(0);
    expect((await PartyPage.enter(await open(), { token: room.token })).bye).toBe('noSeat');
  });

  test('that was left is taken up again by the same token, with its score', async () => {
    const group = await (await startParty().gather()).playTo('scoring');
    const [accused] = group.phones;
    await accused.command({ type: 'leave' });
    expect(accused.bye).toBe('left');
    const back = await PartyPage.enter(group.room, { token: accused.token, alias: 'Anyone' });
    expect(back.game.players[0]).toEqual(accused.game.players[0]);
    expect(back.game.players[0].score).toBeGreaterThan(0);
  });
});

test('the room lives on without its shared screen, which comes back as host', async () => {
  const { gather, clock } = startParty();
  const group = await (await gather()).playTo('caseVoting');
  group.host.socket.terminate();
  await Promise.all(group.phones.map((phone) => group.vote(phone)));
  await clock.wind(10 * MINUTE);

  const host = await PartyPage.enter(group.room, { token: group.room.token });
  expect([host.update.role, host.game.phase]).toEqual(['host', 'defense']);
  await host.must({ type: 'timeUp' });
});

test('a code is accepted in any case, and with stray spaces', async () => {
  const room = await startParty().open();
  const phone = await PartyPage.enter({ ...room, code: ` ${room.code.toLowerCase()} ` }, { alias: 'Ana' });
  expect(phone.update.role).toBe('player');
});

describe('those who come when the room is full', () => {
  test('watch: they see what the shared screen sees, and cannot act', async () => {
    const group = await (await startParty().gather(16)).playTo('caseVoting');
    await group.vote(group.phones[3]);
    const watcher = await PartyPage.enter(group.room, { alias: 'Late' });
    await group.sync();
    expect([watcher.update.role, group.host.update.watchers]).toEqual(['watcher', 1]);
    expect(watcher.view).toEqual(group.host.view);
    expect(await watcher.act({ type: 'timeUp' })).toBe('watching');
  });

  test('take the seats that come free, first come first', async () => {
    const { room, phones } = await startParty().gather(16);
    const first = await PartyPage.enter(room, { alias: 'First' });
    const second = await PartyPage.enter(room, { alias: 'Second' });
    await phones[5].command({ type: 'leave' });
    await Promise.all([first.sync(), second.sync()]);
    expect([first.update.role, second.update.role]).toEqual(['player', 'watcher']);
    expect(first.view.offline).toEqual([]);
  });

  test('are sent back for another alias if theirs was taken in the meantime', async () => {
    const group = await (await startParty().gather()).playTo('finished');
    await PartyPage.enter(group.room, { alias: 'Twin' });
    const second = await PartyPage.enter(group.room, { alias: 'twin' });
    await group.host.must({ type: 'rematch' });
    await second.closed;
    expect(second.bye).toBe('aliasTaken');
    expect((await PartyPage.enter(group.room, { token: second.token, alias: 'Other' })).update.role).toBe(
      'player',
    );
  });
});
