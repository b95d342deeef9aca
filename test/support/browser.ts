import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import type { Browser, BrowserContextOptions, CDPSession, Frame, Locator, Page } from 'playwright-core';
import { afterAll, beforeAll, describe, expect, onTestFinished } from 'vitest';
import { FRAME_SIZES, findChromium, launchChromium } from '../../scripts/chromium.ts';

export { FRAME_SIZES };

const AXE = readFileSync(createRequire(import.meta.url).resolve('axe-core/axe.min.js'), 'utf8');
const WCAG_22_AA = ['wcag2a', 'wcag2aa', 'wcag21a', 'wcag21aa', 'wcag22aa'];

let browser: Promise<Browser> | undefined;
let flags: string[] = [];

/** A suite that needs Chromium, and is skipped without one. */
export function describeInBrowser(name: string, body: () => void, options: string[] = []) {
  describe.skipIf(!findChromium())(name, () => {
    beforeAll(() => {
      flags = options;
    });
    afterAll(async () => {
      await (await browser)?.close();
      browser = undefined;
    });
    body();
  });
}

/** A test presses faster than a person could. This dates each press a second after the one before, for the tap guard. */
function spaceOutPresses() {
  let delay = 0;
  for (const type of ['pointerdown', 'keydown']) addEventListener(type, () => (delay += 1000), true);
  // On each event, because Playwright's clock replaces the getter that events share.
  const postdate = (event) => Object.defineProperty(event, 'timeStamp', { value: event.timeStamp + delay });
  for (const type of ['pointerdown', 'keydown', 'click']) addEventListener(type, postdate, true);
}

let doubleTaps = 0;
const sessions = new WeakMap<Page, Promise<CDPSession>>();

function sessionOf(page: Page) {
  if (!sessions.has(page)) sessions.set(page, page.context().newCDPSession(page));
  return sessions.get(page);
}

/** Two taps on the same spot, on a page that was opened as `hurried`. `between` runs after the first. */
export async function doubleTap(target: Locator, gapMs = 120, between?: () => Promise<unknown>) {
  // Not a trial click, which the page would take for an earlier press.
  await target.hover();
  const { x, y, width, height } = await target.boundingBox();
  const session = await sessionOf(target.page());
  // Dated by hand, so that a slow machine cannot stretch the gap, and an hour from any other press.
  const start = Date.now() / 1000 + 3600 * ++doubleTaps;
  const press = { x: x + width / 2, y: y + height / 2, button: 'left', clickCount: 1 } as const;
  const tap = (timestamp: number) =>
    Promise.all(
      (['mousePressed', 'mouseReleased'] as const).map((type) =>
        session.send('Input.dispatchMouseEvent', { type, ...press, timestamp }),
      ),
    );
  await tap(start);
  await between?.();
  await tap(start + gapMs / 1000);
}

/** Two presses of Enter, dated as `doubleTap` dates its own. */
export async function doubleEnter(page: Page, gapMs: number) {
  const session = await sessionOf(page);
  const start = Date.now() / 1000 + 3600 * ++doubleTaps;
  const enter = { key: 'Enter', code: 'Enter', text: '\r', windowsVirtualKeyCode: 13 };
  for (const timestamp of [start, start + gapMs / 1000]) {
    for (const type of ['keyDown', 'keyUp'] as const)
      await session.send('Input.dispatchKeyEvent', { type, ...enter, timestamp });
  }
}

/**
 * A page with storage of its own, closed with the test. `errors` collects console errors and CSP violations. Only on a
 * `hurried` page does the tap guard see presses as fast as they are made.
 */
export async function openPage({
  hurried = false,
  ...options
}: BrowserContextOptions & { hurried?: boolean } = {}) {
  browser ??= launchChromium(flags);
  const context = await (await browser).newContext({
    viewport: FRAME_SIZES[0],
    locale: 'en',
    reducedMotion: 'reduce',
    ...options,
  });
  onTestFinished(() => context.close());
  if (!hurried) await context.addInitScript(spaceOutPresses);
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
