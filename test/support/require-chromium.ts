import { findChromium, INSTALL_HINT } from '../../scripts/chromium.ts';

export function setup() {
  if (findChromium()) return;
  if (process.env.CI === 'true') throw new Error(INSTALL_HINT);
  console.warn(`${INSTALL_HINT} The browser tests are skipped.`);
}
