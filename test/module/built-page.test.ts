import { writeFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { expect, test } from 'vitest';
import { builtPage } from '../../src/module/built-page.ts';
import { tempDir } from '../support/serve.ts';

test('a page is read once, and again when a build has replaced it', () => {
  const folder = tempDir();
  const game = relative('games', folder);
  writeFileSync(join(folder, 'index.html'), '<p>Old</p><script></script>');
  const first = builtPage(game);
  expect(builtPage(game)).toBe(first);
  writeFileSync(join(folder, 'index.html'), '<p>Rebuilt</p><script>"account-saves"</script>');
  const { head, takesSaves } = builtPage(game);
  expect([`${first.head}`, first.takesSaves, `${head}`, takesSaves]).toEqual([
    '<p>Old</p>',
    false,
    '<p>Rebuilt</p>',
    true,
  ]);
});
