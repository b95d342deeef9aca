import { describe, expect, test } from 'vitest';
import { summarize } from '../../../../src/games/tribunal/commentary/summary.ts';
import { OFFLINE_WAIT_MS } from '../../../../src/games/tribunal/engine/timing.ts';
import { PHASES } from '../../../../src/games/tribunal/rules/room.ts';
import { MINUTE, startParty } from '../../../support/party.ts';
import { type Gathering, PartyPage } from '../../../support/party-page.ts';

/** The phones alone play on, each doing the simplest thing that it is asked for. The host only starts. */
async function playOut(group: Gathering) {
  for (await group.sync(); group.host.game.phase !== 'finished'; await group.sync()) {
    const { phase, waitingFor, players } = group.host.game;
    if (phase === 'lobby') await group.host.must({ type: 'start' });
    for (const phone of group.phones.filter(({ seat }) => phase === 'scoring' || waitingFor.includes(seat))) {
      const other = players.find(({ id, playing }) => playing && id !== phone.seat)?.id;
      const moves: Record<string, unknown> = {
        caseVoting: { type: 'vote', accused: [other], prediction: other },
        defense: { type: 'defend', defense: 'deny' },
        defenseVoting: { type: 'judge', accept: false },
        scoring: { type: 'ready' },
      };
      await phone.must(moves[phase]);
    }
  }
}

const TWO_ROUNDS = { settings: { rounds: 2 } };

describe.each(PHASES)('in %s', (phase) => {
  test.each([
    ['the accused', 0],
    ["the deflection's target", 1],
    ['another player', 2],
  ])('%s leaves, and the game goes on to its end', async (_, index) => {
    const group = await (await startParty().gather(5, TWO_ROUNDS)).playTo(phase);
    const [leaver] = group.phones.splice(index, 1);
    await leaver.command({ type: 'leave' });
    await playOut(group);
    expect(group.host.game.players.filter(({ present }) => present)).toHaveLength(4);
    expect(group.host.game.history).toHaveLength(phase === 'finished' ? 1 : 2);
  });

  test('someone joins, and plays from the next round or the rematch', async () => {
    const group = await (await startParty().gather(4, TWO_ROUNDS)).playTo(phase);
    const late = await PartyPage.enter(group.room, { alias: 'Late' });
    group.phones.push(late);
    if (phase === 'finished') await group.host.must({ type: 'rematch' });
    await playOut(group);
    expect(late.game.history[1].accusers).toContain(late.seat);
  });
});

test.each([
  ['an accusation', 'caseVoting', 0],
  ['a blame', 'defenseVoting', 1],
])('the last one awaited does not dodge %s by leaving', async (_, phase, index) => {
  const group = await (await startParty().gather(5)).playTo(phase);
  const leaver = group.phones[index];
  const choice =
    phase === 'caseVoting'
      ? { type: 'vote', accused: [leaver.seat], prediction: leaver.seat }
      : { type: 'judge', accept: true };
  for (const phone of group.phones.slice(1)) if (phone !== leaver) await phone.must(choice);
  const { seat } = leaver;
  await leaver.command({ type: 'leave' });
  await group.host.sync();
  const { history, players } = group.host.game;
  expect([history[0].finalAccused, players.find(({ id }) => id === seat).present]).toEqual([seat, false]);
});

describe('when nobody votes at all', () => {
  test('the timer closes the round with no accused, and the verdict waits for the group', async () => {
    const { gather, clock } = startParty();
    const { host } = await (await gather(4, { settings: { timerSeconds: 30 } })).playTo('caseVoting');
    await clock.wind(20 * MINUTE);
    await host.sync();
    expect([host.game.phase, host.game.history.map(({ finalAccused }) => finalAccused)]).toEqual([
      'scoring',
      [null],
    ]);
  });

  test('the host can skip the wait', async () => {
    const { host } = await (await startParty().gather()).playTo('caseVoting');
    await host.must({ type: 'timeUp' });
    await host.must({ type: 'next' });
    expect(host.game.currentRound?.number).toBe(2);
  });
});

describe('a phone that is gone without leaving', () => {
  async function waitingForGonePhone(phase: string) {
    const { gather, clock } = startParty();
    const group = await (await gather()).playTo(phase);
    const gone = group.phones.pop() as PartyPage;
    gone.socket.terminate();
    await group.host.until(() => group.host.view.offline.length === 1);
    for (const phone of group.phones)
      await (phase === 'scoring' ? phone.must({ type: 'ready' }) : group.vote(phone));
    const phaseAfter = async (ms: number) => {
      await clock.wind(ms);
      await group.sync();
      return group.host.game.phase;
    };
    return { group, gone, phaseAfter };
  }

  test.each([
    ['caseVoting', OFFLINE_WAIT_MS.decision, 'defense'],
    ['scoring', OFFLINE_WAIT_MS.result, 'caseVoting'],
  ])('holds up %s for %i ms, even with timers off', async (phase, patience, nextPhase) => {
    const { phaseAfter } = await waitingForGonePhone(phase);
    expect([await phaseAfter(patience - 1), await phaseAfter(1)]).toEqual([phase, nextPhase]);
  });

  test('has all the time it wants once it is back', async () => {
    const { group, gone, phaseAfter } = await waitingForGonePhone('caseVoting');
    await PartyPage.enter(group.room, { token: gone.token });
    expect(await phaseAfter(10 * MINUTE)).toBe('caseVoting');
  });

  test('is not hurried when every other phone is gone too', async () => {
    const { group, phaseAfter } = await waitingForGonePhone('caseVoting');
    for (const phone of group.phones) phone.socket.terminate();
    await group.host.until(() => group.host.view.offline.length === 4);
    expect(await phaseAfter(10 * MINUTE)).toBe('caseVoting');
  });
});

test('with two players left no round starts, until a bot fills in', async () => {
  const { host, phones } = await (await startParty().gather()).playTo('scoring');
  for (const phone of phones.slice(2)) await phone.command({ type: 'leave' });
  for (const phone of phones.slice(0, 2)) await phone.must({ type: 'ready' });
  expect(await host.act({ type: 'next' })).toBe('tooFewPlayers');
  await host.must({ type: 'addBot' });
  expect(host.game.phase).toBe('caseVoting');
});

test('a leader who is removed does not win, on the scoreboard or for the commentator', async () => {
  const { host } = await (await startParty().gather()).playTo('finished');
  const seat = host.game.players.findIndex(({ rank, score }) => rank === 1 && score > 0);
  await host.command({ type: 'remove', seat: host.game.players[seat].id });
  expect([host.game.players[seat].rank, summarize(host.game)?.players[seat].score]).toEqual([4, 0]);
});
