import type { Frame } from 'playwright-core';
import { expect, test } from 'vitest';
import { builtInCase } from '../../src/games/tribunal/case-texts.ts';
import { DECK } from '../../src/games/tribunal/rules/cases.ts';
import { describeInBrowser, expectAccessible, expectFitsPhone, FRAME_SIZES } from '../support/browser.ts';
import { type Player, startPlayers } from '../support/matches.ts';
import { button, frameOf, press, reaches, screenOf, seat, visit, vote } from '../support/trial-browser.ts';

const MARKUP = '<img src=x> & "quotes"';

const ranking = (game: Frame) =>
  game
    .locator('.ranking > li')
    .evaluateAll((rows) =>
      Object.fromEntries(
        rows.map((row) => [row.querySelector('bdi').textContent, Number(row.lastElementChild.textContent)]),
      ),
    );
const sendMove = (player: Player, match: string, move: unknown) =>
  player.send(match, { payload: { version: 1, move } });

async function expectPlayable(game: Frame) {
  await expectAccessible(game);
  for (const size of [FRAME_SIZES[2], FRAME_SIZES[0]]) {
    await game.page().setViewportSize(size);
    await expectFitsPhone(game);
  }
}

describeInBrowser('a Tribunal trial', () => {
  test('four peers play a whole one, though one is offline until the end and one never answers', async () => {
    const { players } = await startPlayers(['Ana', 'Bea', 'Cai', 'Dov']);
    const [ana, bea, cai, dov] = players;
    await cai.stop();
    const match = await ana.newMatch('tribunal', bea, cai, dov);
    await bea.hasMatch(match);
    const [creator, friend] = [await ana.open(match), await bea.open(match, { locale: 'es' })];
    const [anas, beas] = [creator.frame, friend.frame];

    await reaches(beas, 'waiting');
    await anas.locator('[name="cases"]').selectOption('4');
    await press(anas, 'writeCase');
    await anas.locator('[name="caseText"]').fill('Who is most likely to name the router?');
    await anas.locator('[name="caseTitle"]').fill('Godparent of Gadgets');
    await press(anas, 'sendCase');
    await expectPlayable(anas);
    await press(anas, 'start');

    // Each reads the built-in cases in their own language, and the creator's as it was written.
    await Promise.all([reaches(anas, 'cases'), reaches(beas, 'cases')]);
    const casesIn = (game: Frame) => game.locator('.case-list b').allTextContents();
    const english = await casesIn(anas);
    const ids = english.map((text) => DECK.find(({ id }) => builtInCase(id, 'en').text === text)?.id);
    expect(english.filter((_, index) => !ids[index])).toEqual(['Who is most likely to name the router?']);
    expect(await casesIn(beas)).toEqual(
      ids.map((id, index) => (id ? builtInCase(id, 'es').text : english[index])),
    );

    // Both name Dov in the first case. In the others they name each other, and the seats break the tie.
    await visit(beas, (index) => vote(beas, index === 0 ? 'Dov' : 'Ana', 'Cai', index === 0 && MARKUP));
    await anas.locator('.members li', { hasText: 'Bea' }).getByText('Done').waitFor();
    expect(await anas.locator('#game').textContent()).not.toContain(MARKUP);
    await visit(anas, (index) => vote(anas, index === 0 ? 'Dov' : 'Bea', 'Dov'));
    await anas.getByRole('heading', { name: 'Waiting for Cai and Dov' }).waitFor();
    await expectPlayable(anas);
    await expect.poll(async () => (await dov.match(match))?.yourTurn).toBe(true);
    expect(await button(beas, 'closePhase').count()).toBe(0);
    await press(anas, 'closePhase', 'confirm');

    // Whoever is accused blames Dov, and the other agrees.
    const blame = async (game: Frame) => {
      await game.locator('[aria-current="step"]:not(:first-child)').waitFor();
      if ((await screenOf(game)) === 'waiting') return 0;
      return visit(game, async () => {
        await press(game, 'readyLine', 'deflect');
        await seat(game, 'Dov').click();
        await press(game, 'blame');
      });
    };
    await beas.locator('[aria-current="step"]:not(:first-child)').waitFor();
    const isBeaAccused = (await screenOf(beas)) === 'cases';
    const anaBlamed = await blame(anas);
    const beaBlamed = isBeaAccused ? await blame(beas) : 0;
    expect(anaBlamed + beaBlamed).toBe(3);
    if (beaBlamed) expect(await visit(anas, () => press(anas, 'accept'))).toBe(beaBlamed);
    if (anaBlamed) expect(await visit(beas, () => press(beas, 'accept'))).toBe(anaBlamed);

    // Everyone's list has the result before anyone has watched or applauded.
    for (const player of [ana, bea, dov])
      await expect.poll(async () => (await player.match(match)).finished).toBe(true);
    await reaches(anas, 'verdictsIn');
    await expectPlayable(anas);
    await press(anas, 'watch');
    await anas.locator('.exhibit', { hasText: MARKUP }).waitFor();
    await press(anas, 'next');
    expect(await anas.locator('.exhibit').textContent()).not.toContain('Bea');
    await expectPlayable(anas);
    await press(anas, 'applaud');
    await anas.locator('.exhibit.best', { hasText: 'By Bea' }).waitFor();
    for (let scene = 0; scene < 10; scene++) await press(anas, 'next');
    const points = { Ana: 2 + 4 + 2 * anaBlamed, Bea: 2 + 2 * beaBlamed, Cai: 0, Dov: 0 };
    expect(await ranking(anas)).toEqual(points);
    await press(beas, 'results');
    expect(await ranking(beas)).toEqual(points);

    // The member who comes back finds the same result.
    await cai.restart();
    await cai.hasMatch(match, (await ana.match(match)).updates);
    const late = await cai.open(match);
    await late.frame.getByText('Ana went on without you').waitFor();
    await press(late.frame, 'results');
    expect(await ranking(late.frame)).toEqual(points);
    await late.frame.locator('.exhibit.best', { hasText: MARKUP }).waitFor();

    // The creator strikes that line out, and it goes from the friend's page.
    await anas.locator('.exhibit.best [name="strike"]').click();
    await press(anas, 'confirm');
    await expect.poll(() => late.frame.locator('#game').textContent()).not.toContain(MARKUP);

    // A rematch by another member carries Dov's last three titles to everyone, and deals other cases.
    await beas.locator('.rematch button').click();
    await friend.page.waitForURL((url) => url.searchParams.get('match') !== match);
    await press(await frameOf(friend.page), 'start');
    const rematch = new URL(friend.page.url()).searchParams.get('match');
    await cai.hasMatch(rematch, 2);
    await late.page.goto(`${cai.origin}/games/tribunal?match=${rematch}`);
    const next = await frameOf(late.page);
    await reaches(next, 'cases');
    const titles = ids.slice(1).map((id) => (id ? builtInCase(id, 'en').title : 'Godparent of Gadgets'));
    expect(
      (await next.locator('.members li:has-text("Dov") .title-list bdi').allTextContents()).sort(),
    ).toEqual(titles.sort());
    expect((await casesIn(next)).filter((text) => english.includes(text))).toEqual([]);
    expect([creator, friend, late].flatMap(({ errors }) => errors)).toEqual([]);
  }, 400_000);

  test('a member loses nothing in a reload, and is asked again when a close voids their defence', async () => {
    const { players, relay } = await startPlayers(['Ana', 'Bea', 'Cai', 'Dov'], { relay: true });
    const [ana, bea, cai, dov] = players;
    const match = await ana.newMatch('tribunal', bea, cai, dov);
    await sendMove(ana, match, { type: 'open', mode: 'suave', cases: 3, heard: [] });
    const answers = [0, 1, 2].map((index) => ({
      case: index,
      accused: ['1'],
      prediction: '1',
      evidence: [],
    }));
    for (const player of [ana, cai]) {
      await player.hasMatch(match, 1);
      await sendMove(player, match, { type: 'caseVoting', answers });
    }
    await bea.hasMatch(match, 3);
    const { page, frame, errors } = await bea.open(match);

    await press(frame, 'begin');
    await vote(frame, 'Ana', 'Ana', 'First thoughts');
    await seat(frame, 'Cai').click();
    await press(frame, 'accuse', 'addEvidence');
    await frame.locator('[name="evidence"]').fill('Half a th');
    await page.reload();
    const game = await frameOf(page);
    expect(await game.locator('[name="evidence"]').inputValue()).toBe('Half a th');
    await press(game, 'vote');
    await vote(game, 'Dov', 'Bea');
    // An answer can be changed until it is sent, and keeps its suspect and its evidence.
    await game.locator('[name="openCase"]').first().click();
    await press(game, 'accuse');
    await seat(game, 'Cai').click();
    await press(game, 'vote');
    expect(await game.locator('.case-list li').first().textContent()).toContain(
      'You accuse Ana, and bet on Cai.First thoughts',
    );
    await expectPlayable(game);
    await press(game, 'send');
    await ana.hasMatch(match, 4);
    await ana.stop();
    await dov.hasMatch(match, 4);
    await sendMove(dov, match, { type: 'caseVoting', answers });
    await visit(game, () => press(game, 'deny'));
    await reaches(game, 'verdictsIn');
    // The opening, four ballots and Bea's defence: the reload made her send nothing twice.
    expect((await bea.match(match)).updates).toBe(6);

    // The creator comes back with no connection, and closes without the ballot that has not reached her.
    await relay.stop();
    await ana.restart();
    await ana.hasMatch(match, 4);
    await sendMove(ana, match, {
      type: 'close',
      phase: 'caseVoting',
      counted: [0, 1, 2],
      seen: [2, 1, 1, 0],
    });
    await relay.restart();
    await game.getByText('That answer no longer counts. Please answer').waitFor();
    await expectPlayable(game);
    expect(await visit(game, () => press(game, 'admit'))).toBe(3);
    await reaches(game, 'verdictsIn');
    expect(await game.locator('.close-notice').count()).toBe(0);
    await press(game, 'results');
    expect(await ranking(game)).toEqual({ Ana: 9, Cai: 9, Bea: 1, Dov: 0 });
    expect(errors).toEqual([]);
  }, 300_000);
});
