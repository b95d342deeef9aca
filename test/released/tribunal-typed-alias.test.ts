// An alias that is being typed on a phone, as it is stored. Never change the sample: add a migration.

import { JSDOM } from 'jsdom';
import { expect, onTestFinished, test } from 'vitest';
import { serve } from '../support/serve.ts';
import saves from './version-1/tribunal-typed-alias.json';

test("a half-typed alias is back in a phone's form", async () => {
  const { origin } = await serve();
  const opened = await fetch(`${origin}/games/tribunal/rooms`, { method: 'POST', headers: { origin } });
  const { port, code } = await opened.json();
  const { window } = await JSDOM.fromURL(`http://127.0.0.1:${port}/${code}`, {
    runScripts: 'dangerously',
    pretendToBeVisual: true,
    beforeParse({ localStorage }) {
      for (const [key, save] of Object.entries(saves)) localStorage.setItem(key, JSON.stringify(save));
    },
  });
  onTestFinished(() => window.close());
  expect(window.document.querySelector<HTMLInputElement>('[name="alias"]').value).toBe('Heron');
});
