import { expect, test } from 'vitest';
import { server } from '../../src/games/ghostgrid/server.ts';
import { runCli } from '../support/serve.ts';

const simulate = (args: string) => runCli('simulate', ...args.split(' '));

test('--json prints the same tally for the same arguments, with progress on standard error', async () => {
  const args = '--games 12 --map medium --ghosts normal --sentinels random --json --seed';
  const [first, again, other] = [
    await simulate(`${args} -7`),
    await simulate(`${args} -7`),
    await simulate(`${args} 8`),
  ];
  const { games, ghostWins, sentinelWins, draws, rounds } = JSON.parse(first.stdout);
  expect([games, ghostWins + sentinelWins + draws]).toEqual([12, 12]);
  expect(again.stdout).toBe(first.stdout);
  expect(JSON.parse(other.stdout).rounds).not.toBe(rounds);
  expect(first.stderr).toContain('12/12 games');
});

test('--campaign prints a score, and a replay that proves it', async () => {
  const { stdout } = await simulate('--campaign --seed 3 --player normal --difficulty easy --json');
  const { score, replay, ...rest } = JSON.parse(stdout);
  expect(replay).toMatch(/^1\.3\.easy\.6\./);
  expect([server.replays.check(replay), rest]).toEqual([{ status: 'legal', score }, {}]);
});

test.each([
  ['--games 4 --ghosts easy', /^easy Ghosts against hard Sentinels.*\nGhosts win +\d \(/],
  ['--campaign --player easy --difficulty easy', /large, as sentinels +\d+\nScore +\d+\nReplay +1\.1\.easy/],
])('%s prints a table for people', async (args, table) => {
  expect((await simulate(args)).stdout).toMatch(table);
});

test.each([
  ['--games 0', /--games.*integer from 1 to 1000000/],
  ['--games 1e3', /--games.*integer from 1 to 1000000/],
  ['--seed 1.5', /--seed.*integer/],
  ['--seed 9007199254740993', /--seed.*integer/],
  ['--map huge', /--map.*small, medium, large/],
  ['--ghosts __proto__', /--ghosts.*random, easy, normal, hard/],
  ['--sentinels best', /--sentinels.*random, easy, normal, hard/],
  ['--campaign --difficulty random', /--difficulty.*are easy, normal, hard/],
  ['--campaign --map small', /--map.*--campaign/],
  ['--player easy', /--player goes with --campaign/],
])('%s is refused in one line that names the argument', async (args, message) => {
  const { code, stdout, stderr } = await simulate(args);
  expect([code, stdout, stderr.trim().split('\n').length]).toEqual([1, '', 1]);
  expect(stderr).toMatch(message);
});
