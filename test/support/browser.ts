import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import type { Browser, BrowserContextOptions, Frame, Page } from 'playwright-core';
import { afterAll, describe, expect, onTestFinished } from 'vitest';
import { FRAME_SIZES, findChromium, launchChromium } from '../../scripts/chromium.ts';

export { FRAME_SIZES };

const AXE = readFileSync(createRequire(import.meta.url).resolve('axe-core/axe.min.js'), 'utf8');
const WCAG_22_AA = ['wcag2a', 'wcag2aa', 'wcag21a', 'wcag21aa', 'wcag22aa'];

let browser: Promise<Browser> | undefined;

/** A suite that needs Chromium, and is skipped without one. */
export function describeInBrowser(name: string, body: () => void) {
  describe.skipIf(!findChromium())(name, () => {
    afterAll(async () => {
      await (await browser)?.close();
      browser = undefined;
    });
    body();
  });
}

/** A page with storage of its own, closed with the test. `errors` collects console errors and CSP violations. */
export async function openPage(options: BrowserContextOptions = {}) {
  browser ??= launchChromium();
  const context = await (await browser).newContext({
    viewport: FRAME_SIZES[0],
    locale: 'en',
    reducedMotion: 'reduce',
    ...options,
  });
  onTestFinished(() => context.close());
  const page = await context.newPage();
  const errors: string[] = [];
  page.on('pageerror', (error) => errors.push(error.message));
  page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
  return { page, errors };
}

/** A built game as a file:// address. */
export function gameFile(id: string, query = '') {
  return new URL(`../../games/${id}/index.html${query}`, import.meta.url).href;
}

export async function expectAccessible(page: Page | Frame, within = 'html') {
  if (await page.evaluate('typeof axe === "undefined"')) await page.evaluate(AXE);
  const options = JSON.stringify({ runOnly: WCAG_22_AA, iframes: false, resultTypes: ['violations'] });
  const found = await page.evaluate(
    `axe.run(${JSON.stringify(within)}, ${options}).then(({ violations }) =>
      violations.flatMap(({ id, nodes }) => nodes.map((node) => id + ': ' + node.html + ' ' + node.failureSummary)))`,
  );
  expect(found).toEqual([]);
}

/** Nothing scrolls sideways, and every control is at least 44 px each way. A checkbox counts with its label. */
export async function expectFitsPhone(page: Page | Frame, within = 'body') {
  const faults = await page.evaluate((root) => {
    const wide = [document.documentElement, document.querySelector('#game')]
      .filter((box) => box && box.scrollWidth > box.clientWidth + 1)
      .map((box) => `${box.tagName} scrolls sideways: ${box.scrollWidth} > ${box.clientWidth}`);
    const small = [...document.querySelectorAll(`${root} :is(a, button, select, input, summary)`)]
      .filter(
        (control) =>
          control.checkVisibility() && !control.matches('p > a, .visually-hidden, .visually-hidden *'),
      )
      .map((control) => [control, (control.closest('label') ?? control).getBoundingClientRect()])
      .filter(([, { width, height }]) => width < 43.5 || height < 43.5)
      .map(([control, { width, height }]) => `${width}×${height}: ${control.outerHTML.slice(0, 100)}`);
    return [...wide, ...small];
  }, within);
  expect(faults).toEqual([]);
}
