import { expect, test } from 'vitest';
import { pickLanguage } from '../../../src/games/kit/languages.ts';
import { translator } from '../../../src/games/kit/words.ts';

const words = {
  keys: ['votes', 'accuses'],
  phrases: {
    en: [{ one: 'One vote', other: '{count} votes' }, '{name} accuses {others}'],
    ru: [
      { one: '{count} голос', few: '{count} голоса', many: '{count} голосов', other: '{count} голоса' },
      '{name}: {others}',
    ],
    ar: ['{count}', '{name} يتهم {others}'],
  },
};

test.each([
  ['en', 1, 'One vote'],
  ['en', 12345, '12,345 votes'],
  ['ru', 21, '21 голос'],
  ['ru', 3, '3 голоса'],
  ['ru', 11, '11 голосов'],
  ['de', 12345, '12,345 votes'],
])('in %s, %d reads "%s"', (language, count, text) => {
  expect(translator(words, language)('votes', { count })).toBe(text);
});

test('a list is joined, and a value is never read as a placeholder', () => {
  expect(translator(words, 'en')('accuses', { name: '{others} $&', others: ['A', 'B', 'C'] })).toBe(
    '{others} $& accuses A, B, and C',
  );
});

test('a name cannot reorder the line around it', () => {
  expect(translator(words, 'ar')('accuses', { name: 'Bo\u2069\u202e', others: ['Al'] })).toBe(
    '\u2068Bo\u2069 يتهم \u2068Al\u2069',
  );
  expect(translator(words, 'en')('accuses', { name: 'علي', others: ['Al'] })).toBe(
    '\u2068علي\u2069 accuses Al',
  );
});

test('the first tag that is one of our languages wins', () => {
  expect([pickLanguage([null, 'ja', 'PT-br', 'es']), pickLanguage(['constructor'])]).toEqual(['pt', 'en']);
});
