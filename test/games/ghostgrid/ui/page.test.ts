import { describe, expect, test } from 'vitest';
import {
  campaignScore,
  currentLocalGame,
  decide,
  gameScores,
  makeReplay,
  opponents,
  playCampaign,
  playMatch,
  startCampaign,
  startMatch,
} from '../../../../src/games/ghostgrid/index.ts';
import { openLinks } from '../../../../src/games/ghostgrid/rules/game.ts';
import { loadGame } from '../../../support/jsdom.ts';

const key = (name: string) => `oasis-games.ghostgrid.${name}`;
const saved = (data: unknown, version = 1) => JSON.stringify({ version, data });
const campaignSave = (games: unknown[][], seed = 3) =>
  saved({ played: { version: 1, seed, difficulty: 'easy', games }, drafts: {} });
const SPLIT = { type: 'split', shares: [60, 40] };

function open(query = '', saves: Record<string, string> = {}) {
  const { window, document, errors } = loadGame('ghostgrid', {
    query,
    prepare: ({ localStorage }) => {
      for (const [name, text] of Object.entries(saves)) localStorage.setItem(key(name), text);
    },
  });
  const text = (selector = '#game') => document.querySelector(selector)?.textContent;
  const settle = () => new Promise((resolve) => setTimeout(resolve));
  const click = async (name: string) => {
    const found = [...document.querySelectorAll<HTMLElement>('#game button')].find(({ textContent }) =>
      textContent.replace(/^\d(?=[A-Z]\d)/, '').startsWith(name),
    );
    if (!found) throw new Error(`No "${name}" in: ${text()}`);
    found.click();
    await settle();
  };
  const type = async (selector: string, value: string) => {
    Object.assign(document.querySelector(selector), { value }).dispatchEvent(
      new window.Event('input', { bubbles: true }),
    );
    await settle();
  };
  const press = async (selector: string, key: string) => {
    document
      .querySelector(selector)
      .dispatchEvent(new window.KeyboardEvent('keydown', { key, bubbles: true }));
    await settle();
  };
  const menu = async () => {
    document.querySelector<HTMLElement>('[aria-label="Menu"]').click();
    await settle();
  };
  /** A new page with this one's storage. */
  const reload = () =>
    open(
      '',
      Object.fromEntries(
        Object.entries(window.localStorage).map(([name, save]) => [name.slice(key('').length), save]),
      ),
    );
  return {
    press,
    menu,
    reload,
    values: (selector: string) =>
      [...document.querySelectorAll<HTMLInputElement>(selector)].map(({ value }) => value),
    window,
    document,
    errors,
    text,
    click,
    type,
    stored: (name: string) => window.localStorage.getItem(key(name)),
  };
}

function oneGame(seed = 3, shares?: number[]) {
  let campaign = startCampaign({ seed, difficulty: 'easy' });
  while (!currentLocalGame(campaign).game.outcome) {
    const action = decide(opponents.easy, currentLocalGame(campaign).game, 1);
    const played = playCampaign(campaign, action.type === 'split' && shares ? { ...action, shares } : action);
    if (!played.ok) throw new Error(played.reason);
    campaign = played.campaign;
  }
  return campaign;
}

test('a newcomer is offered the lesson first, and someone who has had it the daily puzzle', () => {
  expect(open().text('nav .primary')).toMatch(/^Learn to play/);
  expect(open('', { progress: saved({ taught: true }) }).text('nav .primary')).toMatch(/^Daily puzzle/);
});

test('a lone piece has Stay where a stack has − and +', async () => {
  const page = open('', { progress: saved({ step: 0 }) });
  expect(page.text('.action-bar .fewer')).toBeUndefined();
  page.document.querySelector<HTMLElement>('.action-bar .stay').click();
  await expect.poll(() => page.text('.groups')).toContain('Staying');
});

test('after a campaign game, the submit button is among those that never scroll away', () => {
  const campaign = campaignSave([currentLocalGame(oneGame()).record.actions]);
  const page = open('', { progress: saved({ playing: 'campaign' }), campaign });
  expect(page.text('.panel footer #scoreSubmit')).toContain('Submit');
});

test.each([
  ['a win', true, [97, 1, 1, 1]],
  ['a draw', false, [49, 49, 2]],
])('the parts of the points for %s add up to them, although each is rounded down', (_, won, shares) => {
  const campaigns = Array.from({ length: 40 }, (_, seed) => oneGame(seed, shares));
  const short = campaigns.find((campaign) => {
    const [{ total, loot, result, time }] = gameScores(campaign);
    return loot + result + time < total && time > 0 === won;
  });
  const campaign = campaignSave([currentLocalGame(short).record.actions], short.seed);
  const page = open('', { progress: saved({ playing: 'campaign' }), campaign });
  const [total, loot, result, time] = page.text('.points').replaceAll(',', '').match(/\d+/g).map(Number);
  expect([total, loot + result + time]).toEqual([campaignScore(short), total]);
  expect(time > 0).toBe(won);
});

test('a group with no energy for any move is told how to regain it, and not to move', async () => {
  const page = open();
  await page.click('Free play');
  await page.type('.seed input', '7');
  for (const name of ['New game', 'Enter the grid']) await page.click(name);
  // The last move listed leads down or sideways, away from the Sentinels.
  const lastMove = () =>
    [...page.document.querySelectorAll('.moves button:not(.unaffordable) b')].at(-1)?.textContent;
  for (let move = lastMove(); move; move = lastMove()) {
    for (const name of [move, 'End turn']) await page.click(name);
  }
  expect(page.text('.caption')).toMatch(/^Not enough energy\. Ghosts regain it by staying/);
});

test('the split says what it takes to win', async () => {
  const page = open();
  for (const name of ['Campaign', 'Start']) await page.click(name);
  expect(page.text()).toContain('while under 45% is recovered');
});

test('a node’s tooltip names it, and says what its piece and its badges mean', () => {
  const page = open('', { progress: saved({ step: 1 }) });
  expect(page.text('[data-node="0"] title')).toBe(
    'A0. 1 Ghost. Holding 100. High risk. Next to Sentinels! Leads to A1 (3), B1 (3), and C1 (3).',
  );
});

test('a Sentinel whose patrol has run out of energy says so, until it gets another order', async () => {
  const played = { version: 1, seed: 7, map: 'large', ghosts: 'person', sentinels: 'person', actions: [] };
  let game = startMatch(played);
  const play = (action) => (game = (playMatch(game, action) as { match: typeof game }).match);
  play({ type: 'split', shares: [100] });
  play({ type: 'ghosts', orders: [] });
  // It walks up and down its dearest edge, away from the others, until it can go no further.
  const home = game.game.sentinelStart;
  const dearest = () =>
    openLinks(game.game.world, 'sentinels', game.game.sentinels[0])
      .filter(({ to }) => to !== home)
      .sort((first, second) => second.distance - first.distance)[0];
  for (let link = dearest(); link; link = dearest()) {
    play({ type: 'sentinels', orders: [{ agent: 0, to: link.to }] });
    play({ type: 'ghosts', orders: [] });
  }
  const draft = { 0: { plan: { kind: 'patrol', to: 0, back: game.game.sentinels[0].node } } };
  const free = saved({ played: game.record, drafts: { sentinels: { round: game.game.round, draft } } });
  const page = open('', { progress: saved({ playing: 'free' }), free });
  await page.click('Show my board');
  expect(page.text('.groups')).toContain('Cannot go on to A0');
  expect(page.text('.panel')).not.toContain('Skip ahead');
  await page.click('Stay');
  expect(page.text('.caption')).toMatch(/^Stuck at \w+: the order cannot go on\. Not enough energy/);
  for (const name of ['1 Sentinel at', 'Stay']) await page.click(name);
  expect(page.text('.caption')).not.toContain('Stuck');
});

test('Pause is not where End turn is, so that pressing it late spends no turn', async () => {
  const page = open('', { progress: saved({ playing: 'campaign' }), campaign: campaignSave([[SPLIT]]) });
  await page.click('Skip ahead');
  expect([page.text('.action-bar .stay'), page.text('.send:disabled')]).toEqual(['Pause', 'End turn']);
});

describe('what was typed', () => {
  test.each([
    ['Campaign', 'Hard'],
    ['Free play', 'Large'],
  ])('for %s outlasts the menu and a reload, and Enter starts it', async (mode, choice) => {
    const first = open();
    await first.click(mode);
    await first.type('.seed input', '41');
    [...first.document.querySelectorAll('label')].find(({ textContent }) => textContent === choice).click();
    await first.menu();
    const page = first.reload();
    await page.click(mode);
    await page.press('.seed input', 'Enter');
    const { played } = JSON.parse(page.stored('campaign') ?? page.stored('free')).data;
    expect([played.seed, played.difficulty ?? played.map]).toEqual([41, choice.toLowerCase()]);
    expect(page.stored('forms')).not.toContain('41');
  });

  test('for a split outlasts a reload, and is gone once Enter has sent it', async () => {
    const first = open('', { progress: saved({ playing: 'campaign' }), campaign: campaignSave([[]]) });
    await first.type('.shares input', '63');
    const page = first.reload();
    expect(page.values('.shares input')).toEqual(['63', '50']);
    await page.type('.shares label + label input', '37');
    await page.press('.shares input', 'Enter');
    expect(page.text('.ghost-toggles')).toBe('6337');
    expect(page.stored('forms')).not.toContain('63');
  });

  test('as an amount of loot is dropped on Enter, and taken where loot lies', async () => {
    const page = open('', { progress: saved({ playing: 'campaign' }), campaign: campaignSave([[SPLIT]]) });
    const enter = async (amount: string) => {
      await page.type('.loot-orders input', amount);
      await page.press('.loot-orders input', 'Enter');
      return page.text('.selection').split('loot ')[1];
    };
    expect([await enter('30'), await enter('10')]).toEqual(['70', '60']);
    await page.click('End turn');
    expect(await enter('5')).toBe('65');
  });
});

describe('the lesson', () => {
  const atStep = (step: number) => open('', { progress: saved({ step }) });

  test('resumes from the menu with its step, its turns and its unsent order', async () => {
    const first = atStep(1);
    for (const name of ['B1', 'End turn', 'A2']) await first.click(name);
    await first.menu();
    const page = first.reload();
    expect(page.text('nav')).toContain('Lesson 2 of 5');
    await page.click('Learn to play');
    expect(page.text('.groups')).toMatch(/at B1.*Going to A2/);
  });

  test('tells a Sentinel that stands on the Ghost’s node to step off, and ends with how a game is won', async () => {
    const page = atStep(4);
    for (const name of ['A0', 'A0', 'End turn']) await page.click(name);
    expect(page.text('.lesson-text')).toMatch(/with the rest\. The other catches only by entering/);
    for (const name of ['A1', 'End turn']) await page.click(name);
    expect(page.text('.lesson-text')).toMatch(/with the rest\. Enter its node/);
    for (const name of ['A0', 'End turn', 'Continue']) await page.click(name);
    expect(page.text()).toMatch(/^How a game is won.*Ghosts win by delivering/);
    await page.click('To the campaign');
    expect(page.stored('lesson')).toBeNull();
  });
});

describe('saves', () => {
  const progress = saved({ playing: 'campaign' });

  test.each([
    ['cut off', campaignSave([[SPLIT]]).slice(0, -9), 'damaged'],
    ['of the wrong shape', saved({ played: 7 }), 'damaged'],
    ['with an order that the rules refuse', campaignSave([[{ type: 'split', shares: [1] }]]), 'damaged'],
    ['of a later version', saved({}, 2), 'newer version'],
  ])('a campaign %s is set aside with a notice, and a new one can start', async (_, campaign, notice) => {
    const page = open('', { progress, campaign });
    expect(page.text('#notices')).toContain(notice);
    expect(page.stored('campaign.unreadable')).toBe(campaign);
    await page.click('Start');
    expect(page.text('h2')).toBe('Split the loot');
    expect(page.errors).toEqual([]);
  });

  test('a saved order to a node that does not exist leaves the game playable', async () => {
    const { data } = JSON.parse(campaignSave([[SPLIT]]));
    data.drafts.ghosts = { round: 1, draft: { 0: { plan: { kind: 'go', to: 999 } } } };
    const page = open('', { progress, campaign: saved(data) });
    await page.click('End turn');
    expect(page.text('.round')).toMatch(/^Round 2/);
  });

  test.each([
    ['Keep it', 3],
    ['Replace it', 8],
  ])('a new free game asks before it replaces an unfinished one: %s', async (answer, seed) => {
    const played = {
      version: 1,
      seed: 3,
      map: 'small',
      ghosts: 'person',
      sentinels: 'easy',
      actions: [SPLIT],
    };
    const page = open('', { free: saved({ played, drafts: {} }) });
    await page.click('Free play');
    await page.type('.seed input', '8');
    for (const name of ['New game', answer]) await page.click(name);
    expect(JSON.parse(page.stored('free')).data.played.seed).toBe(seed);
    expect(page.text()).toContain(`seed ${seed}`);
  });

  test('a reload returns to the step of the lesson that was reached', async () => {
    const page = open('', { progress: saved({ step: 1 }) });
    for (const name of ['B1', 'End turn', 'A2', 'End turn', 'Continue']) {
      await page.click(name);
    }
    expect(open('', { progress: page.stored('progress') }).text('.title')).toContain('Lesson 3 of 5');
  });

  test('with storage off, a campaign lasts as long as the page', async () => {
    const page = open();
    page.window.Storage.prototype.setItem = () => {
      throw new Error('off');
    };
    for (const name of ['Campaign', 'Start', 'Enter the grid', 'End turn']) await page.click(name);
    page.document.querySelector<HTMLElement>('[aria-label="Menu"]').click();
    await expect.poll(() => page.text('nav')).toContain('Game 1 of 6');
    for (const name of ['Campaign', 'Continue']) await page.click(name);
    expect(page.text('.round')).toMatch(/^Round 2/);
    expect(page.text('#notices')).toContain('not saved');
  });

  test.each([
    ['Free play', 'New game'],
    ['World campaign', 'Start'],
  ])('%s leaves a campaign in progress alone', async (mode, start) => {
    const campaign = campaignSave([[SPLIT]]);
    const page = open('', { campaign });
    for (const name of [mode, start, 'Enter the grid', 'End turn']) await page.click(name);
    expect(page.text('.round')).toMatch(/^Round 2/);
    expect(page.stored('campaign')).toBe(campaign);
  });
});

describe('a link to a campaign', () => {
  const link = '?seed=-12&difficulty=normal';

  test('offers that campaign', async () => {
    const page = open(link);
    expect(page.text()).toContain('Normal · seed -12');
    await page.click('Start');
    expect(JSON.parse(page.stored('campaign')).data.played).toMatchObject({
      seed: -12,
      difficulty: 'normal',
    });
  });

  test.each([
    ['Keep it', 3],
    ['Replace it', -12],
  ])('asks before it replaces one in progress: %s', async (answer, seed) => {
    const page = open(link, { campaign: campaignSave([[SPLIT]]) });
    for (const name of ['Start', answer]) await page.click(name);
    expect(JSON.parse(page.stored('campaign')).data.played.seed).toBe(seed);
  });

  test('resumes that same campaign when it is being played', () => {
    const saves = { progress: saved({ playing: 'campaign' }), campaign: campaignSave([[SPLIT]]) };
    expect(open('?seed=3&difficulty=easy', saves).text('.selection')).toContain('2 Ghosts');
  });

  test.each(['?seed=1.5&difficulty=hard', '?seed=1&difficulty=random', '?seed=1'])(
    '%s is refused',
    (query) => {
      const page = open(query);
      expect(page.text('#notices')).toContain('seed or difficulty is not valid');
      expect(page.text('nav')).toContain('Campaign');
    },
  );

  test.each([
    ['?server=1', '/games/ghostgrid/ranking?board=daily'],
    ['', undefined],
  ])('the daily challenge is hard on the UTC date, and with "%s" links to %s', async (query, ranking) => {
    const today = () => new Date().toISOString().slice(0, 10).replaceAll('-', '');
    const before = today();
    const page = open(query);
    await page.click('World campaign');
    expect(page.text()).toMatch(new RegExp(`Hard · seed (${before}|${today()})`));
    expect(page.document.querySelector('#game a[target="_top"]')?.getAttribute('href')).toBe(ranking);
  });
});

describe('a link to a replay', () => {
  const campaign = oneGame();
  const replay = makeReplay(campaign);

  test('shows its games and total, and saves no campaign', async () => {
    const page = open(`#replay=${encodeURIComponent(replay)}`);
    expect(page.text('.total')).toBe(`Campaign total: ${campaignScore(campaign).toLocaleString('en')}`);
    await page.click('Watch game 1');
    expect(page.text('.headline')).toBeUndefined();
    await page.type('[type="range"]', '999');
    await expect.poll(() => page.text('.headline')).toMatch(/win|draw/);
    expect(page.stored('campaign')).toBeNull();
  });

  test.each([
    ['cut off', replay.slice(0, -1)],
    ['damaged', `${replay}%3Cb%3E%E0%A4%A`],
    ['too long', replay + 'A'.repeat(9000)],
    ['of an unknown version', `99${replay}`],
  ])('one that is %s is refused by name', (fault, text) => {
    const page = open(`#replay=${text}`);
    expect(page.text('#notices')).toContain(`This replay is ${fault}.`);
    expect(page.text('nav')).toContain('Campaign');
    expect(page.errors).toEqual([]);
  });
});

describe('bad input', () => {
  test.each(['1.5', 'abc', '1e3', '99999999999999999'])('the seed %s starts no game', async (seed) => {
    const page = open();
    await page.click('Free play');
    await page.type('.seed input', seed);
    await page.click('New game');
    expect(page.text('.refusal')).toContain('whole number');
    expect(page.stored('free')).toBeNull();
  });

  test.each(['51', '-50', '49.5', ''])(
    'a split with a share of "%s" beside 50 is refused with its reason',
    async (share) => {
      const page = open();
      for (const name of ['Free play', 'New game']) await page.click(name);
      await page.type('.shares input', share);
      await page.click('Enter the grid');
      expect(page.text('.refusal')).toContain('add up to 100');
      expect(JSON.parse(page.stored('free')).data.played.actions).toEqual([]);
    },
  );
});
