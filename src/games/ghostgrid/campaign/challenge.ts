import { LEVELS } from '../ai/levels.ts';
import type { CampaignSettings } from './campaign.ts';

/** The campaign that everybody plays on a UTC day, given as YYYY-MM-DD. Its seed is the integer YYYYMMDD. */
export function dailyCampaign(day: string): CampaignSettings {
  if (!/^\d{4}-\d\d-\d\d$/.test(day)) throw new RangeError('A day is written YYYY-MM-DD');
  return { seed: Number(day.replaceAll('-', '')), difficulty: 'hard' };
}

/** The query by which the page starts this campaign. */
export function makeChallenge({ seed, difficulty }: CampaignSettings): string {
  return `seed=${seed}&difficulty=${difficulty}`;
}

/** Reads a challenge's or a replay's two fields. Null unless both are spelled as we would write them. */
export function parseSettings(seedText: unknown, difficultyText: unknown): CampaignSettings | null {
  const seed = Number(seedText);
  const difficulty = LEVELS.find((level) => level === difficultyText);
  return difficulty && Number.isSafeInteger(seed) && `${seed}` === seedText ? { seed, difficulty } : null;
}
