import { expect } from 'vitest';
import { TRIAL_RULES } from '../../src/games/tribunal/trial/rules.ts';
import sample from '../released/version-1/tribunal-trial.json';
import { openTribunal } from './tribunal-page.ts';
import { standInWebxdc } from './webxdc.ts';

/** A whole trial of three members and a bot. Its creator leaves, and the second member closes without the third. */
export const SAMPLE_TRIAL = sample;

/** The built page in jsdom, as member `me` of the sample's match. */
export async function openTrialPage(
  me: number,
  updates: object[],
  { saves = {}, names = ['Ana', 'Bea', 'Cai'], ...more } = {},
) {
  const { webxdc, sent, ...peer } = standInWebxdc(TRIAL_RULES, sample, me, updates, { names, ...more });
  const page = openTribunal(
    saves,
    (window) => Object.assign(window, { webxdc }),
    `&server&match=${sample.id}`,
  );
  await expect.poll(page.screen).toBeDefined();
  const moves = () => sent.flatMap(({ payload }) => payload?.move ?? []);
  return { ...page, ...peer, sent, moves };
}
