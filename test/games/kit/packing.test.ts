import fc from 'fast-check';
import { expect, test } from 'vitest';
import { packText, unpackText } from '../../../src/games/kit/packing/coder.ts';
import { openShelf, packBundles } from '../../../src/games/kit/packing/shelf.ts';

test('any text unpacks to itself', () => {
  const texts = fc.oneof(
    fc.string({ unit: 'binary', maxLength: 300 }),
    fc.nat(3000).map((length) => 'a'.repeat(length)),
    fc.lorem({ maxCount: 200 }),
  );
  fc.assert(
    fc.property(texts, (text) => unpackText(packText(text)) === text),
    { numRuns: 30, examples: [[''], ['\ud800\0']] },
  );
});

test('a shelf gives each bundle its own phrases, and nothing for a language that lacks it', () => {
  const spanish = [['Hola', { one: 'Un voto', other: '{count} votos' }], [], ['{name}\n"']];
  const withTranslations = openShelf({ es: packBundles(spanish) });
  const bundles = spanish.map((_, place) => withTranslations({ keys: [], phrases: { en: [] } }, place));
  expect(bundles.map(({ phrases }) => phrases.es)).toEqual([spanish[0], undefined, spanish[2]]);
});
