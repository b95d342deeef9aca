import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { REFUSALS } from '../../../src/games/ghostgrid/index.ts';
import { MAPS } from '../../../src/games/ghostgrid/rules/maps.ts';
import { server } from '../../../src/games/ghostgrid/server.ts';
import { start } from '../../support/serve.ts';

const [bots, rules] = ['bots', 'rules'].map((page) => readFileSync(`docs/ghostgrid-${page}.md`, 'utf8'));

test("the manual's bot runs on the built package, and wins most of its games", async () => {
  const [, source] = /```js\n(.*?)```/s.exec(bots);
  const { stdout, stderr } = await start([process.execPath, '--input-type=module', '--eval', source]).ended;
  expect(stderr).toBe('');
  expect(Number(/^Won (\d+) of 50\n$/.exec(stdout)[1])).toBeGreaterThan(25);
});

test('the manual names every refusal, and has the maps and the highest score as they are', () => {
  expect(REFUSALS.filter((reason) => !bots.includes(`\`${reason}\``))).toEqual([]);
  for (const [name, { widths, skips }] of Object.entries(MAPS)) {
    expect(rules).toContain(`| ${name} | ${widths.length - 1} | ${widths.join(' ')} | ${skips} |`);
  }
  expect(rules).toContain(server.replays.maxScore.toLocaleString('en'));
});
