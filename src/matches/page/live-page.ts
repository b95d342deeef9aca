// The one script of the lobby, the list of matches and a shell. It keeps their `data-live` parts and the tab's title
// current, and never reloads the game's frame. The build makes dist/live-page.js of it.
import morphdom from 'morphdom';
import { localDay, onNewDay } from '../../games/kit/days.ts';
import { handOnPoint } from '../../games/kit/second-press.ts';
import { onChange, oneAtATime, REQUEST_MS, sleep } from './changes.ts';
import { takeDroppedGames } from './drop-game.ts';
import { serveFrame } from './from-frame.ts';
import { offerNotifications, showOfferedNotification } from './notifications.ts';
import { enhanceTalkForm } from './talk-form.ts';
import { LIVE_HEADER, SHOWN_HEADER } from './wire.ts';

/** The game's own page gets a move first, and changes that come together cost one request. */
const PAUSE_MS = 150;
/** Times are shown to the minute at best. */
const TICK_MS = 60_000;

/** What the module says about the tab itself. */
const tab = (): DOMStringMap => document.getElementById('tab')?.dataset ?? {};

async function refreshParts(): Promise<void> {
  const response = await fetch(location.href, {
    // The lobby shows the puzzle of this day.
    headers: { [LIVE_HEADER]: localDay(), ...(!document.hidden && { [SHOWN_HEADER]: '1' }) },
    signal: AbortSignal.timeout(REQUEST_MS),
  });
  // A rematch that gave way leads to the one that is kept.
  if (response.redirected) return location.replace(response.url + location.hash);
  const fresh = new DOMParser().parseFromString(await response.text(), 'text/html');
  // A game that has just come needs a frame, and so the policy of a page that is loaded anew.
  const lacksGame = (page: Document): boolean => page.querySelector('.og-arrival') !== null;
  if (response.ok && lacksGame(document) && !lacksGame(fresh)) {
    // A reload would keep the scroll of the shorter page, and leave part of the frame out of view.
    const again = new URL('#play', location.href);
    again.searchParams.set('try', String(Number(again.searchParams.get('try')) + 1));
    return location.replace(again);
  }
  const { title: before = '' } = tab();
  for (const part of document.querySelectorAll('[data-live]')) {
    const replacement = fresh.getElementById(part.id);
    if (replacement) morphdom(part, replacement);
  }
  const { title = '', notifies } = tab();
  // The host may have put words of its own round our title.
  if (title !== before) document.title = document.title.replace(before, () => title);
  if (notifies === 'true') await showOfferedNotification();
}

// While the module is away the page stays as it is, and its return counts as a change.
const refresh = oneAtATime(() =>
  sleep(PAUSE_MS)
    .then(refreshParts)
    .catch(() => {}),
);

/** These forms lead to a frame that fills the window, where a second tap could find Rematch or Start. */
const TO_A_FRAME = /\/(claim|rematch|accept-challenge|new-match)$/;

function handOnPress({ target, clientX, clientY }: MouseEvent): void {
  const form = (target as Element).closest('button')?.form;
  const column = form?.closest('.og');
  if (column && TO_A_FRAME.test(form?.getAttribute('action') ?? ''))
    handOnPoint({ x: clientX - column.getBoundingClientRect().left, y: clientY });
}

document.addEventListener('click', handOnPress);
onNewDay(refresh);
onChange(new URLSearchParams(location.search).get('match'), serveFrame());
takeDroppedGames();
// A shell too tells of the other matches that wait.
onChange(null, refresh);
document.addEventListener('visibilitychange', () => document.hidden || refresh());
setInterval(() => !document.hidden && document.querySelector('[data-ticks]') && refresh(), TICK_MS);
// Something may have changed since the page was drawn.
void refresh();
enhanceTalkForm();
offerNotifications();
