// Matches with friends on real peers and pages. MATCHES_BENCH=move,list runs some of the parts.
import { launchChromium } from '../chromium.ts';
import { idlePages } from './matches/idle.ts';
import { longList } from './matches/list.ts';
import { moveDelays } from './matches/move.ts';
import { attachedStart, restarts } from './matches/start.ts';
import { longTalk } from './matches/talk.ts';

const PARTS = {
  restart: restarts,
  attached: attachedStart,
  list: longList,
  talk: longTalk,
  move: moveDelays,
  idle: idlePages,
};
const asked = process.env.MATCHES_BENCH?.split(',');

const browser = await launchChromium();
try {
  for (const [name, run] of Object.entries(PARTS)) if (!asked || asked.includes(name)) await run(browser);
} finally {
  await browser.close();
}
process.exit();
