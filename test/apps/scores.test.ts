import { expect, test } from 'vitest';
import { ReplayResults } from '../../src/hall/replay-results.ts';
import { ScoreIndex } from '../../src/hall/score-index.ts';
import { People } from '../../src/ssb/people.ts';
import { meet, startFriends } from '../support/network.ts';
import { blankGame, giveGame, shellOf } from '../support/sent-games.ts';

test("Submit offers the user's best, and every peer that has the game has its board", async () => {
  const [ana, ben, cai] = await startFriends(3);
  const game = await blankGame();
  await giveGame(game.file, ana, ben);
  const id = await ana.newMatch(game.id, ben);
  meet(ana, ben);
  const offer = async () => (await shellOf(ana, game.id, id)).texts('#best span');
  const boards = async (friend) => (await friend.page('/games?filter=scoring')).texts('.og-game h2');
  await ben.send(id, { payload: { score: 900 } });
  meet(ana, ben);
  expect(await offer()).toEqual([]);
  for (const score of [40, 70.2, 55, '99', -5, 1e9, null]) await ana.send(id, { payload: { score } });
  expect(await offer()).toEqual(['Your best: 70']);
  expect([await ana.scores(game.id), await boards(ana)]).toEqual([[], expect.not.arrayContaining(['Blank'])]);

  expect((await ana.submit(game.id, 70)).status).toBe(302);
  expect(await offer()).toEqual([]);
  meet(ana, ben, cai);
  expect([await ben.scores(game.id), await boards(ben)]).toEqual([[70], expect.arrayContaining(['Blank'])]);

  expect((await cai.submit(game.id, 1)).status).toBe(400);
  await giveGame(game.file, cai);
  await cai.restart();
  await expect.poll(() => cai.scores(game.id)).toEqual([70]);
});

test('the score of a game that the user lacks is not kept', () => {
  const games = new Map();
  const index = new ScoreIndex(new People('me'), games, new ReplayResults(undefined));
  const message = { key: '%a', author: 'x', sequence: 1, claimed: 1, content: { game: 'xdc1', score: 5 } };
  expect([index.addScore(message), index.find('%a')]).toEqual([null, undefined]);
  games.set('xdc1', undefined);
  index.addScore(message);
  expect(index.board('xdc1')).toMatchObject([{ score: 5 }]);
});
