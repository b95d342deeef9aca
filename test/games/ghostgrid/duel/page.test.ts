import { expect, test } from 'vitest';
import { ROSTERS } from '../../../../src/games/ghostgrid/ai/versions.ts';
import { simulateDuel } from '../../../../src/games/ghostgrid/duel/simulation.ts';
import { isActive } from '../../../../src/games/ghostgrid/index.ts';
import { openDuelPage, SAMPLE_DUEL } from '../../../support/duel-page.ts';
import { hider } from './hider.ts';

const { members, updates } = SAMPLE_DUEL;
const moveOf = (member: number, move: object) => ({ from: members[member], payload: { version: 1, move } });
const leaving = (member: number) => ({ from: members[member], payload: null, left: true });
const HEADING = '#game h2';

test('the creator is offered the small map, and may pick another', async () => {
  const page = await openDuelPage(0, []);
  expect(page.text('label:has(:checked)')).toBe('Small');
  page.document.querySelector<HTMLInputElement>('.choice label:last-child input').click();
  await page.receive();
  await page.press('Start the duel');
  expect(page.sent.map(({ payload }) => payload)).toEqual([
    { version: 1, move: { type: 'start', map: 'large' } },
  ]);
  expect(page.text(HEADING)).toBe('Split the loot');
});

test('the friend waits for the map, and may look at a game whose Ghosts are not split yet', async () => {
  const page = await openDuelPage(1, []);
  expect(page.text('footer')).toContain('Owl is choosing the map');
  await page.receive(updates[0]);
  await page.press('Accept the duel');
  await page.press('Your Sentinels');
  expect(page.text('.status')).toBe('Waiting for Owl');
  await page.press('Play your turn');
  expect(page.text(HEADING)).toBe('Split the loot');
  expect([page.sent, page.errors]).toEqual([[], []]);
});

test('a quiet visit is two presses, and standing orders send nothing by themselves', async () => {
  const page = await openDuelPage(0, updates.slice(0, 6));
  for (const name of ['All on autopilot', 'End turn', 'All on autopilot', 'End turn']) await page.press(name);
  expect(page.text(HEADING)).toBe('Waiting for Fox');
  const stay = (game: number, type: string) =>
    moveOf(1, { type: 'turn', game, round: 2, action: { type, orders: [] } });
  await page.receive(stay(0, 'sentinels'), stay(1, 'ghosts'));
  expect(page.sent).toHaveLength(2);
  expect(page.text()).not.toContain('Skip ahead');

  for (const name of ['End turn', 'End turn']) await page.press(name);
  expect(page.text(HEADING)).toBe('Waiting for Fox');
  const turns = page.sent.slice(2).map(({ payload }) => payload.move);
  expect(turns.map(({ game, round, action }) => [game, round, action.type])).toEqual([
    [0, 3, 'ghosts'],
    [1, 2, 'sentinels'],
  ]);
  for (const { action } of turns) expect(action.orders.some(({ to }) => to !== undefined)).toBe(true);
  expect(Object.keys(page.sent.at(-1).notify)).toEqual([members[1]]);
});

test("the friend's move in the other game disturbs neither the screen nor the undo history", async () => {
  const page = await openDuelPage(0, [...updates.slice(0, 3), ...updates.slice(4, 6)]);
  await page.press('Fan out');
  await page.receive(updates[3]);
  expect(page.text(HEADING)).toBe('Your Sentinels Round 1/30');
  expect(page.text('.duel-tabs .ghosts')).toContain('Your turn');
  expect(page.text('.groups')).toContain('Going to');
  await page.press('Undo');
  expect(page.text('.groups')).not.toContain('Going to');
});

test("the Sentinels' screens are the same whatever the Ghosts did unseen", async () => {
  const screensAfter = async (split: number[], orders: object[]) => {
    const ghosts = [
      { type: 'split', shares: split },
      { type: 'ghosts', orders },
    ];
    const page = await openDuelPage(0, [
      ...updates.slice(0, 3),
      ...ghosts.map((action) => moveOf(1, { type: 'turn', game: 1, round: 1, action })),
    ]);
    const screens = [];
    for (const name of ['End turn', 'Your Sentinels', 'Continue']) {
      screens.push(page.document.body.innerHTML.replace(/<script.*<\/script>/s, ''));
      await page.press(name);
    }
    return screens;
  };
  const moved = await screensAfter([100, 0, 0], updates[5].payload.move.action.orders);
  expect(moved[0]).toContain('3 Ghosts hide');
  expect(await screensAfter([40, 30, 30], [{ agent: 0, drop: 9 }])).toEqual(moved);
});

test('a returning player is told what happened, and a capture of their own stays on screen', async () => {
  const victim = await openDuelPage(0, updates.slice(0, 30));
  expect(victim.text('.status')).toContain('1 Ghost caught at A5');

  const { orders } = updates[28].payload.move.action;
  const draft = Object.fromEntries(
    orders.map(({ agent, to }) => [agent, { plan: to && { kind: 'go', to } }]),
  );
  const data = {
    map: 'small',
    isIntroduced: true,
    seenEndings: [],
    drafts: { sentinels: { round: 7, draft } },
  };
  const saves = { [`oasis-games.ghostgrid.match.${SAMPLE_DUEL.id}`]: { version: 1, data } };
  const captor = await openDuelPage(1, updates.slice(0, 28), { saves });
  await captor.press('End turn');
  expect(captor.text('.status')).toContain('1 Ghost caught at A5');
  await captor.press('Play your turn');
  expect(captor.text(HEADING)).toBe('Your Ghosts Round 7/30');
});

test('each ending is shown once, and then the result, from which either game can be scrubbed', async () => {
  const page = await openDuelPage(1, updates);
  for (const headline of ['You lose', 'You win!']) {
    expect(page.text('.headline')).toBe(headline);
    await page.press('See the result');
  }
  expect([page.text(HEADING), page.text('.duel-totals')]).toEqual([
    'Owl wins the duel',
    'You 9,745Owl 9,889',
  ]);
  await page.press('Your Sentinels');
  for (let turn = 0; turn < 4; turn++) await page.press('Previous turn');
  expect(page.text(HEADING)).toBe('Your Sentinels Round 6/30');
  expect(page.document.querySelector('.token.ghosts.active')).not.toBeNull();
});

test('a finished game says which turns the autopilot played', async () => {
  const { log, duel } = simulateDuel(SAMPLE_DUEL.id, 'small', [hider, ROSTERS[1].normal]);
  const page = await openDuelPage(
    0,
    log.moves.flatMap((moves, member) => moves.map((move) => moveOf(member, move))),
  );
  const hunts = duel.games[0].record.actions.filter(({ type }) => type === 'sentinels').length;
  const [, own, friends] = /You: (.*)Fox: (.*)/.exec(page.text('.autopilot-rounds'));
  expect(friends).toBe(`1–${hunts}`);
  expect(own).not.toMatch(/^1–/);
  const captions = [];
  for (let turn = 0; turn < 2; turn++) {
    await page.press('Previous turn');
    captions.push(page.text('.status'));
  }
  expect(captions).toContainEqual(expect.stringMatching(/Sentinels.* The autopilot’s move\./));
});

test.each([
  [18, 'You win the duel!', '<b>Fox</b> resigned.'],
  [3, 'No winner', 'The duel was called off before both had played.'],
  [0, 'No winner', 'The duel was called off before both had played.'],
])('the friend leaves after %i updates: %s', async (count, headline, reason) => {
  const page = await openDuelPage(0, updates.slice(0, count), { names: ['Owl', '<b>Fox</b>'] });
  await page.receive(leaving(1));
  expect([page.text(HEADING), page.text('.reason')]).toEqual([headline, reason]);
  expect([page.sent, page.errors]).toEqual([[], []]);
});

test.each([
  [0, 'Fox ran out of time.'],
  [1, 'You ran out of time.'],
])('after a claim, member %i reads of no resignation', async (me, reason) => {
  const page = await openDuelPage(me, [...updates.slice(0, 18), leaving(1)], { outOfTime: [1] });
  expect(page.text('.reason')).toBe(reason);
});

test('a turn that is kept while the peer is away counts as played, and is sent once', async () => {
  const page = await openDuelPage(0, updates.slice(0, 6));
  page.peer.isAway = true;
  for (const name of ['All on autopilot', 'End turn', 'All on autopilot', 'End turn']) await page.press(name);
  expect([page.text(HEADING), page.sent]).toEqual(['Not sent yet', []]);
  await expect.poll(() => page.text('#notices')).toContain('Your move is kept here');
  page.comeBack();
  await expect.poll(() => page.text(HEADING)).toBe('Waiting for Fox');
  expect(page.sent.map(({ payload }) => payload.move.game)).toEqual([0, 1]);
});

test.each([
  ['another tab has played that turn', updates[6], 'already been played'],
  ['the friend has left', leaving(1), 'had already ended'],
])('a kept turn is refused, with the cause, when %s', async (_, meanwhile, cause) => {
  const page = await openDuelPage(0, updates.slice(0, 6));
  page.peer.isAway = true;
  for (const name of ['All on autopilot', 'End turn']) await page.press(name);
  await page.receive(meanwhile);
  page.comeBack();
  expect([page.text('#notices'), page.sent]).toEqual([expect.stringContaining(cause), []]);
});

test("once the friend's side has no agent left, the turn comes straight back and can be skipped", async () => {
  const { log, duel } = simulateDuel(SAMPLE_DUEL.id, 'small', [hider, hider]);
  const { round } = duel.games[0].history.find(({ ghosts }) => !ghosts.some(isActive));
  const untilEscape = log.moves.flatMap((moves, member) =>
    moves
      .filter((move) => move.type === 'start' || (move.game === 0 && move.round + member <= round))
      .map((move) => moveOf(member, move)),
  );
  const page = await openDuelPage(1, untilEscape);
  await page.press('End turn');
  expect(page.text(HEADING)).toBe(`Your Sentinels Round ${round + 1}/30`);
  await page.press('Skip ahead');
  await expect.poll(() => page.sent.length).toBeGreaterThan(2);
  expect(page.sent.slice(0, 3).map(({ payload }) => payload.move.round - round)).toEqual([0, 1, 2]);
});
