import { expect, test } from 'vitest';
import { createRandom, deriveSeed } from '../../../src/games/kit/random.ts';

test('a seed gives the sequence that replays and saves were made with', () => {
  const random = createRandom(7, 'deck');
  expect(deriveSeed(7, 'deck')).toBe(3909437936);
  expect([random.int(0, 999), random.int(0, 999), random.int(0, 999)]).toEqual([629, 791, 617]);
  expect(random.shuffle([1, 2, 3, 4, 5])).toEqual([1, 3, 5, 2, 4]);
});

test('neighbouring seeds start with unrelated numbers', () => {
  const firsts = Array.from({ length: 1000 }, (_, seed) => createRandom(seed).int(0, 9));
  for (let digit = 0; digit < 10; digit++) {
    expect(firsts.filter((first) => first === digit).length).toBeGreaterThan(65);
  }
});
