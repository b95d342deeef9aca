import { expect, test } from 'vitest';
import { lineText } from '../../../../src/games/tribunal/line-texts.ts';
import { caseIdOf } from '../../../../src/games/tribunal/packs/pack.ts';
import { tidyText } from '../../../../src/games/tribunal/rules/lines.ts';
import releasedSaves from '../../../released/version-1/tribunal-trial-saves.json';
import { openTrialPage, SAMPLE_TRIAL } from '../../../support/trial-page.ts';
import { stored } from '../../../support/tribunal-page.ts';

const { members, updates } = SAMPLE_TRIAL;
const from = (member: number, type: string) =>
  updates.filter((update) => update.from === members[member] && update.payload?.move.type === type);
const opened = updates.slice(0, 3);
const beforeLeaving = updates.slice(0, -3);
const leaving = updates.at(-3);

/** The second member's defences, answered and not yet sent. */
function savedDefense() {
  const answers = from(1, 'defense')[0].payload.move.answers.map((answer) => [
    JSON.stringify(['defense', { case: answer.case, accused: answer.accused, accusers: answer.accusers }]),
    answer,
  ]);
  const progress = { mode: 'normal', caseCount: 5, ownCases: [], question: null, show: null };
  return { [`match.${SAMPLE_TRIAL.id}`]: stored({ ...progress, answers: Object.fromEntries(answers) }) };
}

test('names are text, fit a plate, and differ from each other and from the bots', async () => {
  const page = await openTrialPage(1, [], { names: ['mochi', 'MOCHI', '<b>A very long name\nindeed'] });
  expect(page.texts('.members bdi')).toEqual(['mochi 2', 'MOCHI 3', '<b>A very long nam…', 'Mochi']);
  expect(page.text('.bubble')).toBe('mochi 2 is preparing the cases. I would worry.');
});

test('a removed case can be brought back, and each case is one update', async () => {
  const page = await openTrialPage(0, []);
  for (const _ of [1, 2]) await page.press('writeCase', 'readyLine', 'sendCase');
  const written = page.texts('.exhibit p');
  await page.press('removeCase');
  expect(page.texts('.exhibit p')).toEqual(written.slice(1));
  await page.press('undo', 'start');
  expect(page.moves()).toMatchObject([
    ...written.map((text) => ({ type: 'case', text })),
    { type: 'open', cases: 5 },
  ]);
});

test('a close counts a ballot that came while the creator was being asked, and is dropped if the phase ended', async () => {
  const ask = async (...arriving: number[]) => {
    const page = await openTrialPage(0, [...opened, ...from(0, 'caseVoting')]);
    await page.press('closePhase');
    expect(page.text('dialog p')).toContain('Go on without Bea and Cai?');
    for (const member of arriving) from(member, 'caseVoting').forEach(page.deliver);
    await page.settle();
    await page.answer('yes');
    return page.moves();
  };
  expect(await ask(1)).toMatchObject([{ type: 'close', phase: 'caseVoting', counted: [0, 1] }]);
  expect(await ask(1, 2)).toEqual([]);
});

test("the creator's page makes the result final once, and nobody else's does", async () => {
  const ended = [...beforeLeaving, { ...leaving, from: members[2] }];
  const [creator, friend] = [await openTrialPage(0, ended), await openTrialPage(1, ended)];
  await expect
    .poll(creator.moves)
    .toMatchObject([{ type: 'close', phase: 'defenseVoting', counted: [0, 1, 2] }]);
  await creator.press('watch', 'next', 'results');
  await friend.press('watch', 'next', 'results');
  expect([creator.moves().length, friend.moves().length]).toEqual([1, 0]);
});

test('a member who has seen verdicts that a late close changes is told so', async () => {
  const [{ payload }] = from(1, 'defenseVoting');
  const judged = [...from(0, 'defenseVoting')[0].payload.move.answers, ...payload.move.answers];
  const answers = judged.map((answer) => ({ ...answer, accept: false }));
  const rejecting = { from: members[2], payload: { version: 1, move: { type: 'defenseVoting', answers } } };
  const page = await openTrialPage(1, [...beforeLeaving, rejecting]);
  await page.press('results');
  const before = page.texts('.ranking > li > b');
  const move = { type: 'close', phase: 'defenseVoting', counted: [0, 2], seen: [] };
  page.deliver({ from: members[0], payload: { version: 1, move } });
  await page.settle();
  expect(page.text('.prompt')).toContain('the verdicts have been counted again');
  expect(page.text('.close-notice')).toContain('Ana went on without you');
  await page.press('results');
  expect(page.texts('.ranking > li > b')).not.toEqual(before);
});

test('whoever closes can strike out a line in the show and at the results, once they have agreed', async () => {
  const [closer, friend] = [await openTrialPage(1, updates), await openTrialPage(2, updates)];
  for (const page of [closer, friend]) await page.press('watch');
  expect([friend.text('.exhibit p'), friend.find('[name="strike"]')]).toEqual(['Line 9475', null]);
  await closer.press('strike');
  await closer.answer('');
  expect(closer.moves()).toEqual([]);
  await closer.confirm('strike');
  expect(closer.find('.exhibit p').className).toBe('struck');
  await closer.press('results');
  await closer.confirm('strike');
  expect(closer.moves()).toEqual([
    { type: 'strike', case: 0, text: 'Line 9475' },
    { type: 'strike', case: 0, text: 'Line 6611' },
  ]);
  expect(closer.text('#game')).not.toMatch(/Line (9475|6611)/);
});

test('answers that are kept while the peer is away count as given, and the page says why they are then refused', async () => {
  const page = await openTrialPage(1, updates.slice(0, 9).concat(from(2, 'defense')), {
    saves: savedDefense(),
  });
  page.peer.isAway = true;
  await page.press('send');
  expect([page.screen(), page.moves()]).toEqual(['waiting', []]);
  const close = { type: 'close', phase: 'defense', counted: [0, 2], seen: [] };
  page.deliver({ from: members[0], payload: { version: 1, move: close } });
  page.comeBack();
  expect([page.text('#notices'), page.moves()]).toEqual([expect.stringContaining('gone on without you'), []]);
});

test('cases that were typed for a rematch which gave way are offered, and can be taken up', async () => {
  const own = { text: 'Who hid the remote?', title: 'Keeper' };
  const progress = { mode: 'normal', caseCount: 5, ownCases: [own], answers: {}, question: null, show: null };
  const friend = await openTrialPage(1, [], {
    replaces: ['other'],
    saves: { 'match.other': stored(progress) },
  });
  await friend.press('offeredCase');
  expect([friend.moves(), friend.find('[name="offeredCase"]')]).toEqual([[{ type: 'case', ...own }], null]);

  const opener = await openTrialPage(0, [
    { from: members[1], payload: { version: 1, move: friend.moves()[0] } },
  ]);
  await opener.press('offeredCase', 'start');
  expect(opener.moves()).toMatchObject([{ type: 'case', ...own }, { type: 'open' }]);
});

test('the cases of a creator whom the member blocks are hidden, and can be answered', async () => {
  const [{ payload }] = from(0, 'case');
  const [plain, blocking] = [
    await openTrialPage(1, opened),
    await openTrialPage(1, opened, { blocked: [0] }),
  ];
  expect(plain.text('.case-list')).toContain(payload.move.text);
  expect(blocking.text('.case-list')).not.toContain(payload.move.text);
  expect(blocking.texts('.case-list b')).toContain('This case is hidden, because you block its author.');
});

const typedIn = (page, name: string) => page.find(`[name="${name}"]`)?.value;

test('half a line of evidence outlasts another case and a reload', async () => {
  const page = await openTrialPage(1, opened);
  for (const place of [1, 2]) {
    await page.click(`.case-list li:nth-child(${place}) button`);
    await page.click('button.seat');
    await page.press('accuse', 'addEvidence');
    await page.type(`Half of line ${place}`, 'evidence');
    await page.press('allCases');
  }
  const again = page.reload();
  await expect.poll(again.screen).toBe('cases');
  await again.press('openCase');
  expect(typedIn(again, 'evidence')).toBe('Half of line 1');
});

test('changing one part of an answer keeps the others, and a half-made change is finished before anything is sent', async () => {
  const page = await openTrialPage(1, updates.slice(0, 9).concat(from(2, 'defense')), {
    saves: savedDefense(),
  });
  const [{ plea, ...defense }] = from(1, 'defense')[0].payload.move.answers;
  await page.press('openCase');
  expect(typedIn(page, 'plea')).toBe(plea.text);
  await page.type('Half a plea', 'plea');
  await page.press('allCases');
  expect(page.find('[name="send"]')).toBeNull();
  await page.press('begin', 'deflect', 'blame', 'send');
  expect(page.moves()[0].answers[0]).toEqual({ ...defense, plea: { text: 'Half a plea' } });
});

test('adding a suspect to a vote keeps its first suspect, its bet and its evidence', async () => {
  const page = await openTrialPage(1, opened);
  const seat = (place: number) => page.click(`.player-grid li:nth-child(${place}) button`);
  await page.press('begin');
  await seat(1);
  await page.press('accuse');
  await seat(4);
  await page.press('addEvidence');
  await page.type('I saw it', 'evidence');
  await page.press('vote', 'allCases', 'openCase');
  await seat(2);
  await page.press('accuse', 'vote', 'allCases');
  expect(page.texts('.case-list small')).toEqual(['You accuse Ana and Cai, and bet on Mochi.', 'I saw it']);
});

test('half a case is on the screen after a reload', async () => {
  const page = await openTrialPage(0, []);
  await page.press('writeCase');
  await page.type('Who hid the', 'caseText');
  const again = page.reload();
  await expect.poll(() => typedIn(again, 'caseText')).toBe('Who hid the');
});

test("a ready case and its title are read in the member's language, and no written case has a ×", async () => {
  const [text, title] = ['readyCase.2', 'readyTitle.4'].map((key) => tidyText(lineText({ key }, 'fr')));
  const inFrench = updates.map((update) =>
    update.payload?.move.type === 'case'
      ? { ...update, payload: { ...update.payload, move: { type: 'case', text, title } } }
      : update,
  );
  const page = await openTrialPage(1, inFrench);
  await page.press('watch');
  for (let scenes = 0; scenes < 6; scenes++) await page.press('next');
  expect([page.text('.case p'), page.text('.ribbon bdi'), page.find('.case [name="strike"]')]).toEqual([
    'Who is most likely to try to bribe the judge with a biscuit?',
    'Local Legend',
    null,
  ]);
  expect(page.find('.exhibit [name="strike"]')).not.toBeNull();
});

const LONG_QUESTION = `Who ${'really '.repeat(30)}ate it?`;
const entry = (text: string, mode = 'suave') => ({ text, title: `Title of ${text}`, mode, category: 'food' });
const packsOf = (entries: object[], mixed: boolean) =>
  stored({
    packs: [
      { name: 'Ours', chosen: true, entries },
      { name: 'Theirs', chosen: false, entries: [entry('Not ticked?')] },
    ],
    mixed,
  });

test("a trial draws on the opener's ticked packs only when asked, and a long question arrives whole", async () => {
  const saves = { packs: packsOf([entry(LONG_QUESTION), entry('Too hot?', 'spicy')], true) };
  const [plain, page] = [await openTrialPage(0, [], { saves }), await openTrialPage(0, [], { saves })];
  await plain.press('start');
  expect(plain.moves()).toMatchObject([{ type: 'open' }]);
  await page.press('drawsOnPacks', 'start');
  expect(page.sent.map(({ payload }) => payload)).toEqual([
    {
      version: 1,
      move: {
        type: 'case',
        text: `${LONG_QUESTION.slice(0, 99)}…`,
        title: expect.stringMatching(/^Title.*…$/),
      },
      packText: LONG_QUESTION,
    },
    { version: 1, move: expect.objectContaining({ type: 'open' }) },
  ]);
  const friend = await openTrialPage(
    1,
    page.sent.map((update) => ({ ...update, from: members[0] })),
  );
  expect(friend.texts('.case-list b')).toContain(LONG_QUESTION);
});

test.each([
  [true, 3],
  [false, 5],
])(
  'with mixing %s, packs give %i of five cases, and those that the group has heard come last',
  async (mixed, count) => {
    const texts = ['A?', 'B?', 'C?', 'D?', 'E?', 'F?', 'G?', 'H?'];
    const page = await openTrialPage(0, [], {
      saves: {
        packs: packsOf(
          texts.map((text) => entry(text)),
          mixed,
        ),
      },
      earlier: [{ titles: [], played: texts.slice(count).map(caseIdOf) }],
    });
    await page.press('drawsOnPacks', 'start');
    expect(
      page
        .moves()
        .flatMap(({ text }) => text ?? [])
        .sort(),
    ).toEqual(texts.slice(0, count));
    expect(page.moves().at(-1).heard).toEqual([]);
  },
);

test.each([
  ['is told that unread evidence will be shown, and their ballot says so', {}, true],
  [
    'who began on the release is promised nothing new, and their ballot says nothing',
    releasedSaves.visit,
    false,
  ],
])('a member %s', async (_, saves, isTold) => {
  const page = await openTrialPage(1, opened, { saves });
  if (isTold) await page.press('begin');
  while (page.screen() === 'caseVoting') {
    await page.click('button.seat');
    await page.press('accuse', 'addEvidence');
    expect(page.text('#game').includes('shown to everyone after the verdicts')).toBe(isTold);
    await page.type('I saw it', 'evidence');
    await page.press('vote');
  }
  await page.press('send');
  expect(
    page.sent.map(({ payload }) => [payload.showsUnread, payload.opener, Object.keys(payload.move)]),
  ).toEqual(Array(2).fill([isTold || undefined, 0, ['type', 'answers']]));
});

test('unread evidence stands under the results, where the closer can strike it out', async () => {
  const told = updates.map((update) => ({
    ...update,
    payload: update.payload && { ...update.payload, showsUnread: true },
  }));
  const [released, page] = [await openTrialPage(1, updates), await openTrialPage(1, told)];
  for (const each of [released, page]) await each.press('results');
  expect(released.find('.unread')).toBeNull();
  const [first, ...others] = page.texts('.unread .exhibit p');
  await page.click('.unread [name="strike"]');
  await page.answer('yes');
  expect(page.moves()).toMatchObject([{ type: 'strike', text: first }]);
  expect([page.texts('.unread .exhibit p'), page.find('.unread .author')]).toEqual([others, null]);
});

test('Undo brings back both cases that a double tap has removed', async () => {
  const page = await openTrialPage(0, []);
  for (const _ of [1, 2]) await page.press('writeCase', 'readyLine', 'sendCase');
  await page.press('removeCase', 'removeCase', 'undo');
  expect(page.texts('.exhibit p')).toHaveLength(2);
});
