import type { Page } from 'playwright-core';
import { expect } from 'vitest';
import { otherPlayer } from './match-messages.ts';
import { START } from './match-moves.ts';
import { editFile } from './oasis.ts';

export const THEMES = ['Dark-SNH', 'Clear-SNH', 'Matrix-SNH', 'Purple-SNH', 'OasisMobile'];
export const LAYOUTS = {
  '0.9.6': ['blocks', 'ainav', 'chats'],
  '1.4.0': ['blocks', 'ainav', 'chats', 'feed', 'phone', 'rooms'],
};

/** A friend whom an Oasis follows. `call` calls a method of its peer. */
export async function followedFriend(oasis, call = oasis.peer) {
  const friend = otherPlayer(oasis.id);
  await call('publish', { type: 'contact', contact: friend.id, following: true });
  return {
    /** Starts a duel, which then waits for the user. Gives its id. */
    async challenge(nonce: string) {
      const match = friend.matchId(nonce);
      await call('add', friend.invite({ nonce }));
      await call('add', friend.update(match, 'start', { payload: { version: 1, move: START } }));
      return match;
    },
  };
}

/** In each theme and layout, at three widths, the link is in view, uncovered, and looks like the inbox's. */
export async function expectLinkInEachLook(page: Page, { root, config, address, layouts, count }) {
  for (const [theme, layout] of THEMES.flatMap((each) => layouts.map((other) => [each, other]))) {
    const setting = (name, value) =>
      editFile(root, config, new RegExp(`("${name}":\\s*{\\s*"current":\\s*)"[^"]*"`), `$1 "${value}"`);
    setting('themes', theme);
    setting('ux', layout);
    await page.goto(address(layout));
    expect(await page.locator(`link[href*="${theme}"]`).count()).toBe(1);
    for (const width of [1366, 800, 360]) {
      await page.setViewportSize({ width, height: 768 });
      const seen = await page.locator('.top-bar-left a[href="/games/with-friends"]').evaluate((link) => {
        const badge = link.querySelector('.inbox-badge');
        const isInView = (part: Element) => {
          const { x, y, width, height } = part.getBoundingClientRect();
          return link.contains(document.elementFromPoint(x + width / 2, y + height / 2));
        };
        const look = (one: Element) =>
          ['color', 'backgroundColor'].map((name) => getComputedStyle(one)[name]);
        const inbox = link.closest('ul').querySelector('a[href^="/inbox"]');
        return [badge.textContent, isInView(link), isInView(badge), `${look(link)}` === `${look(inbox)}`];
      });
      expect.soft(seen, `${theme}, ${layout}, ${width} px`).toEqual([String(count), true, true, true]);
    }
  }
}
