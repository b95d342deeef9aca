import { campaignScore, makeReplay, opponents, simulateCampaign } from '../../src/games/ghostgrid/index.ts';

/** A true Ghost Grid submission, played just now. */
export function playedCampaign(seed: number, difficulty = 'easy') {
  const campaign = simulateCampaign({ seed, difficulty }, opponents.easy);
  return { score: campaignScore(campaign), replay: makeReplay(campaign) };
}
