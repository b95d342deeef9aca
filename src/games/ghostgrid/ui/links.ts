import { query } from '../../kit/context.ts';
import { showNotice } from '../../kit/notices.ts';
import type { Campaign, CampaignSettings } from '../campaign/campaign.ts';
import { dailyCampaign, parseSettings } from '../campaign/challenge.ts';
import { parseReplay } from '../campaign/replay.ts';
import { t } from './text.ts';

export function todaysCampaign(): CampaignSettings {
  return dailyCampaign(new Date().toISOString().slice(0, 10));
}

export function isSameCampaign(one: CampaignSettings, other: CampaignSettings | undefined): boolean {
  return one.seed === other?.seed && one.difficulty === other.difficulty;
}

/** The campaign that `?seed=…&difficulty=…` offers. A bad link is refused with a notice. */
export function linkedCampaign(): CampaignSettings | null {
  if (!query.has('seed') && !query.has('difficulty')) return null;
  const settings = parseSettings(query.get('seed'), query.get('difficulty'));
  if (!settings) showNotice(t('link.bad'));
  return settings;
}

/** The campaign that `#replay=…` holds. A bad replay is refused with a notice that names its fault. */
export function linkedReplay(): Campaign | null {
  const replay = new URLSearchParams(location.hash.slice(1)).get('replay');
  if (replay === null) return null;
  const parsed = parseReplay(replay);
  if (!parsed.ok) showNotice(t(`replay.fault.${parsed.reason}`));
  return parsed.ok ? parsed.campaign : null;
}

/** Once the player has moved on, a reload must not follow the link again. */
export function forgetLink(): void {
  query.delete('seed');
  query.delete('difficulty');
  history.replaceState(null, '', `?${query}`);
}
