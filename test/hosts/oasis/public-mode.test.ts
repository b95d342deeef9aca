import { join } from 'node:path';
import { expect, test } from 'vitest';
import { isPublicMode } from '../../../src/hosts/oasis/public-mode.ts';
import { writeFiles } from '../../support/oasis.ts';
import { tempDir } from '../../support/serve.ts';

test.each([
  ['', undefined, undefined, false],
  ['--port 3000 --public', undefined, undefined, true],
  ['--public=true', undefined, undefined, true],
  ['--public=false', undefined, undefined, false],
  ['--public false', undefined, undefined, false],
  ['--public --no-public', undefined, undefined, false],
  ['--no-public --public', undefined, undefined, true],
  ['-- --public', undefined, undefined, false],
  ['', 'true', undefined, true],
  ['--no-public', 'true', undefined, false],
  ['', undefined, '{ "public": true }', true],
  ['', 'false', '{ "public": true }', false],
  ['', undefined, '{ "port": 3000 }', false],
])(
  'with arguments "%s", OASIS_PUBLIC %s and defaults %s, public mode is %s',
  (args, variable, defaults, isPublic) => {
    const folder = tempDir();
    if (defaults) writeFiles(folder, { 'default.json': defaults });
    expect(isPublicMode(args.split(' '), variable, join(folder, 'default.json'))).toBe(isPublic);
  },
);
