// A finished page that asks for webxdc.js, added by a registry entry and a thumbnail.
import { expect, test } from 'vitest';
import { describeInBrowser } from '../support/browser.ts';
import { buildWithNotes } from '../support/checkout.ts';
import { startPlayers } from '../support/matches.ts';

const listen = (frame, serial = 0) =>
  frame.evaluate(
    `window.got = []; webxdc.setUpdateListener((update) => got.push(update), ${serial}).then(() => got)`,
  );
const payloadsIn = (frame) => frame.evaluate('got.map(({ payload }) => payload)');
const frameOf = async (page) => (await page.waitForSelector('#play')).contentFrame();

describeInBrowser('a webxdc page', () => {
  test('gets the interface, storage of its own, and every update once, through absences and with many matches open', async () => {
    const [ana, ben] = (await startPlayers(['Ana', 'Ben'], { command: await buildWithNotes() })).players;
    expect((await ana.get('/games/notes')).headers.get('location')).toBe('/games/with-friends?game=notes');
    const id = await ana.newMatch('notes', ben);
    await ben.hasMatch(id);
    const [first, second] = [await ana.open(id), await ben.open(id)];
    await Promise.all([first, second].map(({ frame }) => frame.waitForSelector('a')));
    expect(await second.frame.evaluate('({ ...webxdc, membersAtOnce })')).toMatchObject({
      selfAddr: ben.id,
      selfName: 'Ben',
      matchId: id,
      sendUpdateMaxSize: 128_000,
      sendUpdateInterval: 1000,
      membersAtOnce: [
        { addr: ana.id, name: 'Ana' },
        { addr: ben.id, name: 'Ben' },
      ],
    });

    await listen(second.frame);
    const send = (frame, update) => frame.evaluate(`webxdc.sendUpdate(${JSON.stringify(update)}, '')`);
    await expect(send(first.frame, { payload: 'é'.repeat(64_000) })).rejects.toThrow('128000 bytes');
    await expect(send(first.frame, { info: 'no payload' })).rejects.toThrow('needs a payload');
    await first.frame.evaluate(
      'for (let payload = 1; payload <= 22; payload++) webxdc.sendUpdate({ payload })',
    );
    await expect.poll(() => payloadsIn(second.frame)).toEqual(Array.from({ length: 22 }, (_, at) => at + 1));
    expect(await listen(first.frame, 20)).toEqual(
      [21, 22].map((serial) => ({ payload: serial, serial, max_serial: 22, from: ana.id })),
    );
    await expect.poll(async () => (await ben.match(id)).unseen).toBe(false);
    expect([...first.errors.filter((error) => !error.includes('429')), ...second.errors]).toEqual([]);

    // Two moves while the server is away, and a reload before either could go.
    await ben.stop('SIGKILL');
    for (const payload of ['kept', 'too']) await send(second.frame, { payload });
    await second.page.goto('about:blank');
    await ben.restart();
    const context = second.page.context();
    const tabs = await Promise.all([1, 2].map(() => context.newPage()));
    await Promise.all(tabs.map((tab) => tab.goto(`${ben.origin}/games/notes?match=${id}`)));
    await expect.poll(() => payloadsIn(first.frame)).toEqual([21, 22, 'kept', 'too']);

    // More matches open than a browser has connections.
    const frames = [await frameOf(tabs[0])];
    const others = [];
    while (others.length < 7) {
      others.push(await ben.newMatch('notes', ana));
      const tab = await context.newPage();
      await tab.goto(`${ben.origin}/games/notes?match=${others.at(-1)}`);
      frames.push(await frameOf(tab));
    }
    await second.page.goto(`${ben.origin}/games`, { timeout: 15_000 });
    await frames[0].evaluate('localStorage.setItem("a", 1); localStorage.b = 2; sessionStorage.c = 3');
    await frames[1].evaluate('localStorage.d = 4; localStorage.clear()');
    const stored =
      '[{ ...localStorage }, localStorage.length, localStorage.getItem("b"), sessionStorage.key(0)]';
    expect(await frames[0].evaluate(stored)).toEqual([{ a: '1', b: '2' }, 2, '2', 'c']);
    expect(await frames[1].evaluate(stored)).toEqual([{}, 0, null, null]);

    // What 0.1.0 kept in a browser moves to the account, where another browser finds it.
    const released = `oasis-games.match.${ben.id}.${id}.page.old`;
    await second.page.evaluate(`localStorage['${released}'] = 'kept'`);
    await second.page.goto(`${ben.origin}/games/notes?match=${id}`);
    await second.page.waitForFunction(`!Object.keys(localStorage).some((key) => key.includes('${id}'))`);
    await second.page.goto(`${ben.origin}/games`);
    const elsewhere = (await ben.open(id)).frame;
    await elsewhere.waitForSelector('a');
    expect(await elsewhere.evaluate('({ ...localStorage })')).toEqual({ a: '1', b: '2', old: 'kept' });

    // The registry's .xdc is isolated as an added one is.
    const zipped = (await ben.open(await ben.newMatch('zipped', ana))).frame;
    await zipped.waitForSelector('a');
    expect(await zipped.evaluate('[location.hostname, membersAtOnce.length]')).toEqual([
      expect.stringMatching(/\.localhost$/),
      2,
    ]);
    expect(await ben.text('/game-assets/zipped/thumbnail.svg')).toContain('data:image/png');
    for (const file of ['', 'index.html', 'app.xdc'])
      expect((await ben.get(`/game-assets/zipped/${file}`)).status).toBe(404);

    await frames[0].click('a');
    await frames[0].waitForURL(`**/notes/${id}/index.html?again=1#end`);
    expect((await listen(frames[0])).length).toBe(24);

    // One of these pages was waiting for all of them.
    await listen(frames.at(-1));
    for (const tab of tabs) await tab.close();
    await ana.hasMatch(others.at(-1));
    await ana.send(others.at(-1), { payload: 'last' });
    await ana.post('/games/leave-match', { match: others.at(-1) });
    await expect
      .poll(() => frames.at(-1).evaluate('got'))
      .toMatchObject([{ payload: 'last' }, { payload: null, left: true }]);
  }, 240_000);
});
