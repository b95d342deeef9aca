// What stands round a match stays current, and the browser is sent nothing that the rules hide.
import { expect, test } from 'vitest';
import { duelState, seedOf } from '../../src/games/ghostgrid/duel/duel.ts';
import { describeInBrowser, expectAccessible, FRAME_SIZES, openPage } from '../support/browser.ts';
import { button } from '../support/ghostgrid.ts';
import { move, OPEN, playDue, RESIGN, START } from '../support/match-moves.ts';
import { startPlayers } from '../support/matches.ts';
import { type Friend, meet, startFriend, startFriends } from '../support/network.ts';

/** Opens the lobby, the list and the match, and gives every text that the module sends to that browser. */
async function watch(friend: Friend, id: string) {
  const { page, errors } = await openPage();
  const bodies: Promise<string>[] = [];
  page.on('response', (response) => {
    if (response.request().resourceType() !== 'eventsource') bodies.push(response.text().catch(() => ''));
  });
  const session = await page.context().newCDPSession(page);
  session.on('Network.eventSourceMessageReceived', ({ data }) => bodies.push(Promise.resolve(data)));
  await session.send('Network.enable');
  const { game } = await friend.match(id);
  const query = new URLSearchParams({ match: id, self: friend.id });
  const look = async () => {
    for (const path of [
      '',
      '/with-friends',
      '/matches.json',
      `/${game}/updates?${query}`,
      `/${game}?match=${id}&update=1`,
    ]) {
      await page.goto(`${friend.origin}/games${path}`);
      await Promise.all(bodies);
    }
    await page.frameLocator('#play').locator('#game > * > *').first().waitFor();
  };
  return { page, errors, look, sent: async () => (await Promise.all(bodies)).join('\n') };
}

const isInView = (page, selector: string) =>
  page.locator(selector).evaluate((node) => {
    const { top, bottom } = node.getBoundingClientRect();
    return top >= 0 && bottom <= innerHeight + 1;
  });

describeInBrowser('what the browser is sent', () => {
  test("in a duel holds nothing of the friend's Ghosts, nor an edge in the fog, until the end", async () => {
    const [ana, ben] = await startFriends(2);
    const id = await ana.newMatch('ghostgrid', ben);
    const turn = (action) => ({ type: 'turn', game: 0, round: 1, action });
    await move(ana, id, START, turn({ type: 'split', shares: [41, 59] }));
    meet(ana, ben);
    const { page, look, sent } = await watch(ben, id);
    await look();
    await move(ana, id, turn({ type: 'ghosts', orders: [{ agent: 1, drop: 23 }] }));
    meet(ana, ben);
    await button(page.frameLocator('#play'), 'Accept the duel').click();
    await page.frameLocator('#play').locator('.duel-tabs .sentinels.due').waitFor();

    const known = (await ben.view(id)).view.games.flatMap(({ view }) =>
      view.edges.map((edge) => JSON.stringify(edge)),
    );
    const { games } = duelState({ id, moves: [[START], []], left: [] });
    const fogged = games
      .flatMap(({ game }) => game.world.edges.map((edge) => JSON.stringify(edge)))
      .filter((edge) => !known.includes(edge));
    const secrets = ['[41,59]', '"drop":23', String(seedOf(id, 0))];
    const hidden = [...secrets, '"loot":41', '"loot":36', '"loot":23', '"amount":23', ...fogged];
    const before = await sent();
    expect([fogged.length > 50, before.includes(known[0])]).toEqual([true, true]);
    expect(hidden.filter((text) => before.includes(text))).toEqual([]);

    await move(ana, id, RESIGN);
    meet(ana, ben);
    await look();
    const after = await sent();
    expect(secrets.filter((text) => after.includes(text))).toEqual(secrets);
  });

  test('in a trial holds no sealed ballot, no evidence that is never read, and no author before the applause', async () => {
    const friends = await startFriends(4);
    const [ana, ben, cai, dee] = friends;
    const id = await ana.newMatch('tribunal', ben, cai, dee);
    await move(ana, id, { ...OPEN, cases: 3 });
    meet(...friends);
    const ballot = (accused: string[], lines: string[] = []) => ({
      type: 'caseVoting',
      answers: [0, 1, 2].map((index) => ({
        case: index,
        accused,
        prediction: accused[0],
        evidence: lines.map((text, at) => ({ about: accused[at], line: { text } })),
      })),
    });
    await move(ana, id, ballot(['2', '3'], ['Read in court', 'Never read']));
    meet(...friends);
    const { look, sent } = await watch(ben, id);
    await look();
    expect(await sent()).not.toMatch(/Read in court|Never read|"player":"0"/);

    for (const friend of [ben, dee]) await move(friend, id, ballot(['2']));
    await move(cai, id, ballot(['1']));
    meet(...friends);
    const charges = (await cai.view(id)).view.cases.map(({ charge }) => ({ ...charge, defense: 'deny' }));
    await move(cai, id, { type: 'defense', answers: charges });
    meet(...friends);
    await move(dee, id, (await dee.view(id)).view.cases[0].lines[0].applaud);
    meet(...friends);
    await look();
    expect(await sent()).toContain('Read in court');
    expect(await sent()).not.toMatch(/Never read|"author":"0"/);

    await move(ben, id, (await ben.view(id)).view.cases[0].lines[0].applaud);
    await look();
    expect(await sent()).toContain('"author":"0"');
  });
});

describeInBrowser("a match's shell", () => {
  test('follows the match with no reload, and keeps a warning in view at every size', async () => {
    const [ana, ben] = await startFriends(2);
    const id = await ana.newMatch('ghostgrid', ben);
    meet(ana, ben);
    const { page, frame, errors } = await ben.open(id);
    const [lobby, list] = [await page.context().newPage(), await page.context().newPage()];
    await lobby.goto(`${ben.origin}/games`);
    await list.goto(`${ben.origin}/games/with-friends`);
    await list.locator('.og-paste input').fill('half typed');
    await frame.evaluate('window.isSamePage = true');
    const standing = () => page.locator('#standing').innerText();
    const buttons = () => page.locator('#buttons :is(a, button)').allInnerTexts();
    expect([await standing(), await buttons()]).toEqual([
      expect.stringMatching(/^Waiting for Ana\s*Time runs out in 7 days/),
      ['All your matches', 'Decline', 'Remind'],
    ]);

    await move(ana, id, START);
    meet(ana, ben);
    await expect.poll(standing).toMatch(/^Your turn/);
    for (const other of [lobby, list]) await other.getByRole('heading', { name: 'Your turn' }).waitFor();
    expect(await list.locator('.og-paste input').inputValue()).toBe('half typed');
    await playDue(ben, id);
    await expect.poll(buttons).toEqual(['All your matches', 'Leave the match']);

    ana.peer.write({ type: 'contact', contact: ben.id, following: false });
    meet(ana, ben);
    await expect.poll(standing).toContain('cannot hear your moves');
    expect(await frame.evaluate('isSamePage')).toBe(true);
    await expectAccessible(page);
    for (const size of FRAME_SIZES) {
      await page.setViewportSize(size);
      await page.reload();
      await page.evaluate('document.querySelector("#play").scrollIntoView()');
      expect([size, await isInView(page, '#standing'), await isInView(page, '#play')]).toEqual([
        size,
        true,
        true,
      ]);
    }
    expect(errors).toEqual([]);
  });

  test('opens by itself when its match arrives, and goes on to the rematch that is kept', async () => {
    const [ana, ben] = await startFriends(2);
    const id = await ana.newMatch('ghostgrid', ben);
    const { page } = await openPage();
    await page.goto(`${ben.origin}/games/ghostgrid?match=${id}#play`);
    await page.getByText('has not arrived yet').waitFor();
    await ana.post('/games/leave-match', { match: id });
    meet(ana, ben);
    await page.getByText('Withdrawn').waitFor();

    await page.locator('#buttons').getByRole('button', { name: 'Rematch' }).click();
    await page.frameLocator('#play').getByRole('heading', { name: 'A duel with Ana' }).waitFor();
    const kept = (await ana.post('/games/rematch', { match: id })).headers.get('location');
    meet(ana, ben);
    await page.waitForURL(ben.origin + kept);
  });

  test("works with no script, and adds to a host's policy only its own script", async () => {
    const policy = "default-src 'none'; script-src 'none'; style-src 'self'; frame-src 'self'";
    const host = { frame: ({ html }) => `<!doctype html><title>Host</title>${html}` };
    const before = (ctx, next) => ctx.set('Content-Security-Policy', policy) ?? next();
    const user = await startFriend(undefined, { host, before });
    const id = await user.newMatch('ghostgrid', await startFriend());
    const policyOf = async (path) => (await user.get(path)).headers.get('content-security-policy');
    expect([await policyOf('/games?filter=scoring'), await policyOf('/games/ghostgrid')]).toEqual([
      policy,
      policy,
    ]);
    expect((await policyOf(`/games/ghostgrid?match=${id}`)).replace(/sha256-[^']+/, 'hash')).toBe(
      "default-src 'none'; script-src 'hash'; style-src 'self'; frame-src 'self'; connect-src 'self'",
    );
    const { page } = await user.open(id, { javaScriptEnabled: false });
    await page.getByRole('link', { name: 'Withdraw the invitation' }).click();
    await page.getByRole('button', { name: 'Withdraw the invitation' }).click();
    await expect.poll(() => user.match(id)).toMatchObject({ finished: true, winners: [] });
  });

  test("of two tabs' moves while the server is down, one goes and the other's page says why", async () => {
    const [ana, ben] = (await startPlayers(['Ana', 'Ben'])).players;
    const id = await ana.newMatch('ghostgrid', ben);
    const { page } = await ana.open(id);
    const tabs = [page, await page.context().newPage()];
    await tabs[1].goto(page.url());
    const games = tabs.map((tab) => tab.frameLocator('#play'));
    await games[1].getByText('Large', { exact: true }).click();
    await ana.stop('SIGKILL');
    for (const game of games) {
      await button(game, 'Start the duel').click();
      await game.getByText('Not sent yet').waitFor();
    }
    await ana.restart();
    for (const game of games) await game.getByRole('heading', { name: 'Split the loot' }).waitFor();
    const notices = () => Promise.all(games.map((game) => game.locator('#notices').innerText()));
    await expect
      .poll(async () => (await notices()).sort())
      .toEqual(['', expect.stringContaining('perhaps in another tab')]);
    expect((await ana.match(id)).updates).toBe(1);
  });
});
