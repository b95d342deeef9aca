import { readFileSync } from 'node:fs';
import { type DOMWindow, JSDOM, VirtualConsole } from 'jsdom';
import { onTestFinished } from 'vitest';

/** Runs a built game in jsdom. `prepare` gets the window before the page's script does. */
export function loadGame(id: string, { query = '', prepare = (_window: DOMWindow) => {}, root = '.' } = {}) {
  const errors: Error[] = [];
  const { window } = new JSDOM(readFileSync(`${root}/games/${id}/index.html`, 'utf8'), {
    url: `http://127.0.0.1/game-assets/${id}/index.html${query}`,
    runScripts: 'dangerously',
    pretendToBeVisual: true,
    virtualConsole: new VirtualConsole().on('jsdomError', (error) => errors.push(error)),
    beforeParse: prepare,
  });
  onTestFinished(() => window.close());
  return { window, document: window.document, errors };
}
