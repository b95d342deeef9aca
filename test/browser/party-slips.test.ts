// A party of people in a hurry, on phones that lose their link, their data or their seat.
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import type { Frame, Page } from 'playwright-core';
import { expect, test } from 'vitest';
import {
  describeInBrowser,
  doubleTap,
  expectAccessible,
  expectFitsPhone,
  openPage,
} from '../support/browser.ts';
import {
  accuse,
  hostRoom,
  insist,
  join,
  openPhone,
  pick,
  seatPhone,
  shows,
} from '../support/party-browser.ts';
import { PartyPage } from '../support/party-page.ts';
import { serve } from '../support/serve.ts';
import { press } from '../support/tribunal.ts';

const placeOf = (joinUrl: string) => ({ port: Number(new URL(joinUrl).port), code: joinUrl.slice(-4) });
const twice = (page: Page | Frame, name: string) => doubleTap(page.locator(`button[name="${name}"]`).first());
const says = (page: Page | Frame, text: string) => page.locator('#game').getByText(text).first().waitFor();

describeInBrowser('slips at a party', () => {
  test('a double tap on any main button of the shared screen or a phone acts once', async () => {
    const { page: screen, errors } = await openPage({ hurried: true });
    await screen.goto(`${(await serve()).origin}/game-assets/tribunal/index.html?server=1`);
    await twice(screen, 'phones');
    const joinUrl = await screen.locator('.qr[aria-label^="http"]').getAttribute('aria-label');
    const { page: phone } = await openPhone(joinUrl, { hurried: true });
    await phone.locator('input[name="alias"]').fill('Ana');
    await phone.reload();
    await twice(phone, 'join');
    await shows(phone, 'lobby');
    const others = [];
    for (const alias of ['Bea', 'Cy', 'Dov', 'Eve'])
      others.push(await PartyPage.enter(placeOf(joinUrl), { alias }));
    const [bea] = others;
    const players = async () => {
      await bea.sync();
      return bea.game.players.length;
    };

    for (const count of [6, 7]) {
      await twice(screen, 'addBot');
      await expect.poll(players).toBe(count);
    }
    for (const count of [6, 5]) {
      await doubleTap(screen.locator('button[name="remove"]').nth(5));
      await expect.poll(players).toBe(count);
    }
    await doubleTap(screen.getByLabel('Remove: Dov'));
    expect(await players()).toBe(5);
    await twice(screen, 'confirm');
    await expect.poll(players).toBe(4);

    await twice(screen, 'start');
    await doubleTap(phone.locator('button.seat', { hasText: 'Bea' }));
    await twice(phone, 'accuse');
    await twice(phone, 'vote');
    await says(phone, 'Your vote is sealed');
    await twice(screen, 'pause');
    await twice(screen, 'resume');
    await twice(screen, 'skipWait');
    await shows(phone, 'defense');
    await bea.sync();
    await bea.must({ type: 'defend', defense: 'deflect', target: others[1].seat });
    await twice(phone, 'accept');
    await phone.locator('button[name="change"]').waitFor();
    await twice(screen, 'skipWait');
    await twice(phone, 'ready');
    await says(screen, 'Ready: 1/4');
    await twice(screen, 'next');
    await twice(phone, 'exit');
    await twice(phone, 'stay');
    await says(phone, 'Case 2 of');

    await twice(screen, 'room');
    await twice(screen, 'finish');
    await bea.sync();
    expect(bea.game.phase).toBe('caseVoting');
    await twice(screen, 'confirm');
    await shows(screen, 'finished');
    for (const name of ['close', 'rematch']) {
      await twice(screen, name);
      await screen.locator('dialog').getByText('Your score has not been submitted').waitFor();
      await twice(screen, 'cancel');
    }
    await bea.sync();
    expect([bea.game.phase, bea.bye, errors]).toEqual(['finished', undefined, []]);
  });

  test('a phone stays awake, says that a vote is being sent, and keeps it through a reload', async () => {
    const { screen, joinUrl } = await hostRoom((await serve()).origin, { rounds: 1, timerSeconds: 120 });
    const bea = await PartyPage.enter(placeOf(joinUrl), { alias: 'Bea' });
    const { page: phone, errors } = await openPhone(joinUrl);
    let isDead = false;
    await phone.routeWebSocket(/socket/, (near) => {
      const far = near.connectToServer();
      near.onMessage((message) => isDead || far.send(message));
    });
    await phone.addInitScript(`const { play } = HTMLMediaElement.prototype;
      HTMLMediaElement.prototype.play = function () { window.video = this; return play.call(this); }`);
    await phone.reload();
    await join(phone, 'Ana');
    await shows(phone, 'lobby');
    await press(screen, 'start');
    await pick(phone, 'Bea');
    await expect
      .poll(() => phone.evaluate('!isSecureContext && !video.paused && video.currentTime > 0'))
      .toBe(true);

    await phone.evaluate('{ const { now } = Date; Date.now = () => now() - 3_600_000; }');
    isDead = true;
    await press(phone, 'accuse');
    await press(phone, 'vote');
    await says(phone, 'Sending…');
    expect(Number.parseInt(await phone.getByRole('timer').innerText(), 10)).toBeLessThanOrEqual(120);
    await phone.reload();
    await says(phone, 'Your last move is kept');
    isDead = false;
    await phone.reload();
    await says(phone, 'Your vote is sealed');

    await press(screen, 'pause');
    await phone.locator('[data-notice="paused"]').waitFor();
    await press(phone, 'change');
    const bot = bea.game.players.find(({ alias }) => !['Ana', 'Bea'].includes(alias));
    await pick(phone, 'Bea');
    await accuse(phone, bot.alias);
    await says(phone, 'Not sent until the pause is over');
    await press(screen, 'resume');
    await says(phone, 'Your vote is sealed');
    await says((await seatPhone(joinUrl, 'Late')).page, 'Stay here for the rematch.');
    await press(screen, 'skipWait');
    await bea.until(() => bea.game.phase !== 'caseVoting');
    const ana = bea.game.players.find(({ alias }) => alias === 'Ana');
    expect(bea.game.currentRound.votes.find(({ player }) => player === ana.id).accused).toEqual([bot.id]);
    expect(errors).toEqual([]);
  });

  test('the host gives a seat to another browser, brings back a removed player, and sits in a locked room', async () => {
    const { screen, joinUrl } = await hostRoom((await serve()).origin, {});
    await PartyPage.enter(placeOf(joinUrl), { alias: 'Ana' });
    await press(screen, 'start');
    const { page: phone } = await openPhone(joinUrl);
    await join(phone, 'Ana');
    await press(phone, 'claim');
    await shows(phone, 'claiming');
    await screen.getByText('asks for the seat of Ana').waitFor();
    await expectAccessible(screen);
    await expectFitsPhone(screen);
    await press(screen, 'giveSeat');
    await shows(phone, 'caseVoting');

    await press(screen, 'room');
    await screen.locator('input[name="lock"]').check();
    await screen.locator('input[name="alias"]').fill('Host');
    await press(screen, 'sit');
    await screen.getByLabel('Remove: Host').waitFor();
    await insist(screen, '[aria-label="Remove: Ana"]');
    await says(phone, 'The host has removed you');
    await press(screen, 'readmit');
    await phone.locator('button[name="exit"]').waitFor();
  });

  test('a case that arrives after the start is in its form again in the next lobby', async () => {
    const { screen, joinUrl } = await hostRoom((await serve()).origin, {});
    const { page: phone } = await openPhone(joinUrl);
    let deliver: () => void;
    await phone.routeWebSocket(/socket/, (socket) => {
      const server = socket.connectToServer();
      socket.onMessage((message) => {
        if (`${message}`.includes('writeCase')) deliver = () => server.send(message);
        else server.send(message);
      });
    });
    await phone.reload();
    await join(phone, 'Ana');
    await phone.locator('[name="caseText"]').fill('Who hid the remote?');
    await press(phone, 'sendCase');
    await press(screen, 'start');
    await shows(phone, 'caseVoting');
    deliver();
    await phone.locator('[data-notice="refusal"]').waitFor();
    await press(screen, 'room');
    await insist(screen, '[name="finish"]');
    await press(screen, 'rematch');
    expect(await phone.locator('[name="caseText"]').inputValue()).toBe('Who hid the remote?');
  });

  test('after Submit and a reload, Play again leads to the lobby of a new game', async () => {
    const { page, screen, frameOf, joinUrl } = await hostRoom((await serve()).origin, { rounds: 1 });
    const ana = await PartyPage.enter(placeOf(joinUrl), { alias: 'Ana' });
    await press(screen, 'start');
    await ana.until(() => ana.game.phase === 'caseVoting');
    // The bots may accuse Ana, or ask her to judge a deflection, and she never answers.
    while (ana.game.phase !== 'scoring') {
      const { step } = ana.update;
      await shows(screen, ana.game.phase);
      await press(screen, 'skipWait');
      await ana.until(() => ana.update.step > step);
    }
    await press(screen, 'next');
    await screen.locator('#scoreSubmit button').click();
    await page.locator('a[href*="again"]').waitFor();
    await page.reload();
    await page.locator('a[href*="again"]').first().click();
    await shows(await frameOf(), 'lobby');
    await ana.until(() => ana.game.phase === 'lobby');
  });

  test("a title that was won while the host's page was away is saved, though the room has fallen idle", async () => {
    const server = await serve();
    const { page, screen, frameOf, joinUrl } = await hostRoom(server.origin, {});
    const phones = [];
    for (const alias of ['Ana', 'Bea', 'Cy', 'Dov'])
      phones.push(await PartyPage.enter(placeOf(joinUrl), { alias }));
    const [ana, bea] = phones;
    await press(screen, 'start');
    await shows(screen, 'caseVoting');
    const address = page.url();
    await page.goto('about:blank');
    for (const phone of phones) {
      await phone.until(() => phone.game.phase === 'caseVoting');
      await phone.must({ type: 'vote', accused: [(phone === ana ? bea : ana).seat], prediction: ana.seat });
    }
    await ana.until(() => ana.game.phase === 'defense');
    await ana.must({ type: 'defend', defense: 'admit' });
    await server.stop('SIGKILL');
    const name = readdirSync(server.dataDir, { recursive: true, encoding: 'utf8' }).find((path) =>
      path.endsWith(`${placeOf(joinUrl).code}.jsonl`),
    );
    const file = `${server.dataDir}/${name}`;
    writeFileSync(file, readFileSync(file, 'utf8').replace(/"activeAt":[\d.]+/g, '"activeAt":0'));

    await serve({ dataDir: server.dataDir, args: ['--port', new URL(server.origin).port] });
    await page.goto(address);
    const returned = await frameOf();
    await press(returned, 'records');
    expect(await returned.locator('.rows > li > div > bdi').allInnerTexts()).toEqual(['Ana']);
  });

  test('a room that is closed while its server is down is closed when it is back, and its phone is told', async () => {
    const server = await serve();
    const { page, screen, frameOf, joinUrl } = await hostRoom(server.origin, {});
    const { page: phone } = await openPhone(joinUrl);
    await phone.clock.install();
    await phone.reload();
    await join(phone, 'Ana');
    await shows(phone, 'lobby');
    await server.stop('SIGKILL');
    await insist(screen, 'button[name="close"]');
    await shows(screen, 'home');
    const address = page.url();
    await page.goto('about:blank');
    const lost = phone.locator('[data-screen="lost"]');
    await expect.poll(() => phone.clock.runFor(3000).then(() => lost.isVisible())).toBe(true);

    await serve({ dataDir: server.dataDir, args: ['--port', new URL(server.origin).port] });
    await shows(phone, 'lobby');
    await page.goto(address);
    await shows(await frameOf(), 'home');
    await says(phone, 'The room has been closed.');
  });
});
