import { readFileSync } from 'node:fs';
import { expect } from 'vitest';
import { DUEL_RULES } from '../../src/games/ghostgrid/duel/rules.ts';
import { loadGame } from './jsdom.ts';
import { standInWebxdc } from './webxdc.ts';

/** The updates of a whole small duel, which its creator wins. */
export const SAMPLE_DUEL = JSON.parse(readFileSync('test/released/version-1/ghostgrid-duel.json', 'utf8'));

/** The built page in jsdom, as member `me` of the sample's match, with a `window.webxdc` that has these updates. */
export async function openDuelPage(
  me: number,
  updates: object[],
  { saves = {}, names = ['Owl', 'Fox'], outOfTime = [] as number[] } = {},
) {
  const { webxdc, deliver, ...peer } = standInWebxdc(DUEL_RULES, SAMPLE_DUEL, me, updates, {
    names,
    outOfTime,
  });
  const { document, errors } = loadGame('ghostgrid', {
    query: '?server&lang=en',
    prepare(window) {
      Object.assign(window, { webxdc });
      for (const [key, save] of Object.entries(saves)) window.localStorage.setItem(key, JSON.stringify(save));
    },
  });
  const rendered = () => new Promise((resolve) => setTimeout(resolve));
  const text = (selector = '#game') => document.querySelector(selector)?.textContent;
  await expect.poll(text).not.toBe('');
  return {
    document,
    errors,
    ...peer,
    text,
    /** Presses the first button whose text or label starts like this. */
    async press(name: string) {
      const buttons = [...document.querySelectorAll('button')];
      buttons
        .find((button) =>
          (
            button.getAttribute('aria-label') ?? (button.querySelector('.facts') ?? button).textContent
          ).startsWith(name),
        )
        .click();
      await rendered();
    },
    async receive(...arrivals: object[]) {
      for (const update of arrivals) deliver(update);
      await rendered();
    },
  };
}
