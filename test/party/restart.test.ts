import { expect, test } from 'vitest';
import { Gathering, PartyPage } from '../support/party-page.ts';
import { serve } from '../support/serve.ts';

test.each(['SIGKILL', 'SIGTERM'] as const)(
  'after %s, `oasis-games serve` brings a game back, and it is played on',
  async (signal) => {
    const server = await serve();
    const opened = await fetch(`${server.origin}/games/tribunal/rooms`, { method: 'POST' });
    expect(opened.status).toBe(201);
    const room = await opened.json();
    const group = await (await Gathering.at(room, 4)).playTo('caseVoting');
    await group.vote(group.phones[2]);
    await server.stop(signal);
    expect(server.child.signalCode).toBe(signal === 'SIGKILL' ? signal : null);

    await serve({ dataDir: server.dataDir });
    await expect.poll(async () => (await fetch(room.joinUrl)).text()).toContain('data-game="tribunal"');
    const seats = group.phones.map(({ seat }) => seat);
    group.host = await PartyPage.enter(room, { token: room.token });
    group.phones = await Promise.all(group.phones.map(({ token }) => PartyPage.enter(room, { token })));
    expect(group.phones.map(({ seat }) => seat)).toEqual(seats);
    expect(group.phones[2].game.currentRound?.ownVote?.accused).toEqual([seats[0]]);
    await group.playTo('scoring');
    expect(group.host.game.history[0].finalAccused).toBe(seats[1]);
  },
);
