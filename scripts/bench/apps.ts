// Added games: bad files, a first screen, a start and a lobby with many of them, and their updates in a match.
import { launchChromium } from '../chromium.ts';
import { firstScreen, manyGames } from './apps/opening.ts';
import { badFiles } from './apps/refusals.ts';
import { updatesInMatch } from './apps/updates.ts';

await badFiles();
await manyGames();
const browser = await launchChromium();
try {
  await firstScreen(browser);
  await updatesInMatch(browser);
} finally {
  await browser.close();
}
