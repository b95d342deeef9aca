// Whole games in which every button is tapped twice, quickly or by a slow thumb.
import type { Page } from 'playwright-core';
import { expect, test } from 'vitest';
import { TRIAL_RULES } from '../../src/games/tribunal/trial/rules.ts';
import { trialOf } from '../../src/games/tribunal/trial/trial.ts';
import { trialView } from '../../src/games/tribunal/trial/view.ts';
import { defending, deflect, play } from '../games/tribunal/rooms.ts';
import { type Log, newLog, OPEN, playUntil, send } from '../games/tribunal/trial/play.ts';
import {
  describeInBrowser,
  doubleTap,
  expectFitsPhone,
  FRAME_SIZES,
  gameFile,
  openPage,
} from '../support/browser.ts';
import { join, openPhone, shows } from '../support/party-browser.ts';
import { PartyPage } from '../support/party-page.ts';
import { serve } from '../support/serve.ts';
import { fixLuck, screenOf } from '../support/tribunal.ts';
import { KEY, session, stored } from '../support/tribunal-page.ts';

const RUNS = [
  { gap: 120, viewport: FRAME_SIZES[1] },
  { gap: 450, viewport: FRAME_SIZES[2] },
  { gap: 450, viewport: FRAME_SIZES[0] },
  { gap: 700, viewport: FRAME_SIZES[3] },
];
type Run = (typeof RUNS)[number];

const inEachRun = (body: (run: Run) => Promise<void>) => Promise.all(RUNS.map(body));

/** A second tap may land on these, since one more press takes back what they do. A seat has no name. */
const HARMLESS = ['', 'readyLine', 'openCase', 'writeCase', 'presence', 'addBot', 'room'];

async function openWith({ viewport }: Run, saves: Record<string, string> = {}, options = {}) {
  const { page } = await openPage({ hurried: true, viewport, ...options });
  await page.addInitScript(
    (entries) => {
      for (const [key, save] of entries) localStorage.setItem(key, save);
    },
    Object.entries(saves).map(([name, save]) => [KEY + name, save]),
  );
  return page;
}

/** Gives a function that taps each named button twice, and expects that button alone to have been pressed, once. */
async function thumbOn(page: Page, { gap, viewport }: Run, harmless = (_name: string) => HARMLESS) {
  await page.evaluate(`window.pressed = [];
    document.addEventListener('click', ({ target, isTrusted }) => {
      const button = target.closest('button');
      if (button && isTrusted) pressed.push(button.name || (button.matches('.seat') ? '' : button.textContent));
    }, true)`);
  return async (...names: string[]) => {
    for (const name of names) {
      await doubleTap(page.locator(`button[name="${name}"]`).first(), gap);
      const [first, ...others] = await page.evaluate<string[]>('pressed.splice(0)');
      const where = `${name}, ${gap} ms apart at ${viewport.width}×${viewport.height}`;
      expect([first, ...others.filter((other) => !harmless(name).includes(other))], where).toEqual([name]);
    }
  };
}

/** Leaves this one seat picked, whichever a second tap has touched. */
async function pickOnly(page: Page, alias?: string) {
  const picked = page.locator('button.seat[aria-pressed="true"]');
  if (await picked.count()) await picked.dispatchEvent('click');
  const wanted = page.locator('button.seat', {
    ...(alias && { has: page.getByText(alias, { exact: true }) }),
  });
  await wanted.first().dispatchEvent('click');
}

const offered = (page: Page, names: string[]) =>
  page.evaluate((all) => all.find((name) => document.querySelector(`button[name="${name}"]`)), names);

describeInBrowser('a second tap in Tribunal', () => {
  test('on one device, from the lobby to the rematch', () =>
    inEachRun(async (run) => {
      const page = await openWith(run, {
        preferences: stored({ alias: '', settings: { rounds: 1 }, friends: [...'ABCD'] }),
        writing: stored({ device: true, party: true, model: false }),
      });
      await page.goto(gameFile('tribunal'));
      const tap = await thumbOn(page, run);
      await page.locator('[name="gather"]').dispatchEvent('click');
      await page.locator('[name="writeCase"]').first().dispatchEvent('click');
      await tap('showCase');
      await page.locator('[name="caseText"]').fill('Who hid the remote?');
      await tap('sendCase', 'start');
      for (const accused of 'BAAA') {
        await tap('showBallot');
        await pickOnly(page, accused);
        await tap('accuse');
        if (accused === 'A') {
          await tap('addEvidence');
          await page.locator('[name="evidence"]').fill('Seen');
        }
        await tap('vote');
      }
      await tap('showBallot', 'deflect');
      await pickOnly(page, 'B');
      await tap('back', 'deflect', 'blame');
      for (const judgement of ['reject', 'accept', 'accept']) {
        await tap('showBallot');
        await expectFitsPhone(page);
        await tap(judgement);
      }
      await tap('applaud', 'applaud');
      expect(await page.locator('.exhibit .applause b').allInnerTexts()).toEqual(['2']);
      await tap('next', 'rematch');
      expect(await screenOf(page)).toMatch(/lobby|awaitWriter/);
    }));

  test('alone with bots, where each reveal can be skipped', () =>
    inEachRun(async (run) => {
      const preferences = stored({ alias: '', settings: { rounds: 2 }, friends: [] });
      const page = await openWith(run, { preferences }, { reducedMotion: 'no-preference' });
      await fixLuck(page, run.viewport.width);
      // A reveal then ends only by Skip.
      await page.addInitScript(`const { setTimeout: set } = window;
        window.setTimeout = (run, ms, ...rest) => (ms > 100 ? 0 : set(run, ms, ...rest));`);
      await page.goto(gameFile('tribunal'));
      const tap = await thumbOn(page, run);
      await tap('solo');
      await pickOnly(page);
      await tap('accuse', 'pause', 'finish', 'cancel', 'resume', 'vote');
      for (let moves = 0; moves < 30 && (await screenOf(page)) !== 'finished'; moves++) {
        const name = await offered(page, ['skip', 'vote', 'deny', 'accept', 'playBots', 'next']);
        if (!name) await pickOnly(page);
        await tap(name ?? 'accuse');
      }
      expect(await screenOf(page)).toBe('finished');
    }));

  test('in a trial, from case to case and through the verdicts', () =>
    inEachRun(async (run) => {
      const page = await openWith(run);
      const opened = send(newLog(2), 0, { ...OPEN, cases: 3 });
      await page.addInitScript(`window.webxdc = {
        matchId: 'match', selfAddr: '1', members: [{ addr: '0', name: 'Ana' }, { addr: '1', name: 'Bea' }],
        setRulesListener(listener) { window.show = listener.onView; },
        setOutboxListener() {}, async setUpdateListener() {}, sendUpdate() {},
      }`);
      await page.goto(gameFile('tribunal', '?match=match'));
      await page.waitForFunction('window.show');
      const show = (log: Log) => {
        const trial = trialOf(log);
        const given = {
          view: trialView(trial, 1),
          isMyTurn: true,
          winners: TRIAL_RULES.winners(trial),
          replaces: [],
        };
        return page.evaluate(`show(${JSON.stringify(given)})`);
      };
      const tap = await thumbOn(page, run);
      const spare = ['remote', 'keys', 'last biscuit'].map((thing) => ({
        text: `Who hid the ${thing}?`,
        title: 'Keeper',
      }));
      await show(
        spare.reduce((log, own) => send(log, 0, { type: 'case', ...own }), {
          ...newLog(2),
          left: [true, false],
        }),
      );
      await tap('offeredCase', 'offeredCase');
      expect(await page.locator('[name="offeredCase"]').count()).toBe(1);
      await expectFitsPhone(page);

      await show(opened);
      await tap('begin');
      for (let cases = 0; cases < 3; cases++) {
        await pickOnly(page);
        await tap('accuse', 'vote');
      }
      expect(await page.locator('[name="send"]').count()).toBe(1);

      await show(playUntil(opened, 'defenseVoting'));
      await tap('begin');
      for (let cases = 0; cases < 3 && (await screenOf(page)) === 'defenseVoting'; cases++)
        await tap('accept');
      expect(await page.locator('[name="send"]').count()).toBe(1);

      await show(playUntil(opened, 'finished'));
      await tap('watch');
      for (let scenes = 0; scenes < 9 && (await screenOf(page)) !== 'finished'; scenes++) await tap('next');
      expect(await screenOf(page)).toBe('finished');
    }));

  test('at a party, on the shared screen and on a phone', async () => {
    await inEachRun(async (run) => {
      const { origin } = await serve();
      const screen = await openWith(run);
      await screen.goto(`${origin}/game-assets/tribunal/index.html?server=1`);
      await screen.locator('[name="phones"]').dispatchEvent('click');
      const joinUrl = await screen.locator('.qr[aria-label^="http"]').getAttribute('aria-label');
      const { page: phone } = await openPhone(joinUrl, { hurried: true, viewport: run.viewport });
      await join(phone, 'Ana');
      await shows(phone, 'lobby');
      const place = { port: Number(new URL(joinUrl).port), code: joinUrl.slice(-4) };
      const others = [];
      for (const alias of ['Bea', 'Cy', 'Dov']) others.push(await PartyPage.enter(place, { alias }));
      const [bea, cy] = others;
      // A button stays until the room has answered. Pressed again, it names a phase that is over.
      const orItself = (name: string) => [...HARMLESS, name];
      const [host, guest] = [await thumbOn(screen, run, orItself), await thumbOn(phone, run, orItself)];
      /** The room may answer between two taps or after both, so this also looks at what the answer has put there. */
      const tapInto = async (page: Page, name: string, phase: string) => {
        await page.evaluate(`addEventListener('pointerdown', ({ x, y }) => (window.spot = [x, y]), true)`);
        await (page === screen ? host : guest)(name);
        await Promise.all([
          shows(screen, phase),
          shows(phone, phase),
          bea.until(() => bea.game.phase === phase),
        ]);
        const under = await page.evaluate(
          `document.elementFromPoint(...spot).closest('button:enabled')?.name ?? ''`,
        );
        expect(HARMLESS, `under ${name}`).toContain(under);
      };

      await tapInto(screen, 'start', 'caseVoting');
      for (const alias of ['Cy', 'Dov']) await PartyPage.enter(place, { alias, claim: true });
      await screen.locator('[name="giveSeat"]').nth(1).waitFor();
      await doubleTap(screen.locator('[name="refuseSeat"]').first(), run.gap, () =>
        screen.locator('[data-notice="claimOver"]').waitFor(),
      );
      expect(await screen.evaluate('pressed.splice(0)')).toEqual(['refuseSeat']);
      await screen.locator('[data-notice="claim"] [name="refuseSeat"]').dispatchEvent('click');
      await pickOnly(phone, 'Bea');
      await guest('accuse', 'vote');
      await tapInto(screen, 'skipWait', 'defense');
      await bea.must({ type: 'defend', defense: 'deflect', target: cy.seat, plea: { text: 'Not I' } });
      for (const juror of others.slice(1)) {
        await juror.until(() => juror.game.phase === 'defenseVoting');
        await juror.must({ type: 'judge', accept: true });
      }
      await tapInto(phone, 'accept', 'scoring');
      await guest('exit', 'stay');
      await host('room', 'back');
      await tapInto(screen, 'next', 'caseVoting');
      await Promise.all([expectFitsPhone(screen), expectFitsPhone(phone)]);
    });
  });

  test("the place of the next juror's button tells nothing of the vote before", async () => {
    const room = play(defending(), deflect('a', 'b'));
    const placesAfter = async (run: Run) => {
      const places = [];
      for (const judgement of ['accept', 'reject']) {
        const page = await openWith(run, { session: session(room) }, { hurried: false, hasTouch: true });
        await page.goto(gameFile('tribunal'));
        for (const name of ['showBallot', judgement]) await page.locator(`[name="${name}"]`).tap();
        places.push(await page.locator('[name="showBallot"]').boundingBox());
      }
      expect(places[0]).toEqual(places[1]);
    };
    for (const run of RUNS.slice(1, 3)) await placesAfter(run);
  });
});
