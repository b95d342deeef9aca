import { ROSTERS, type Version } from '../ai/versions.ts';
import { type Game, isActive } from '../rules/game.ts';
import {
  type Campaign,
  type CampaignSettings,
  currentMatch,
  nextGame,
  playCampaign,
  startCampaign,
} from './campaign.ts';
import { parseSettings } from './challenge.ts';
import { type Match, sideToPlay } from './match.ts';
import { readAction, spellAction } from './spelling.ts';

/** What fits one SSB message beside a score. No legal campaign comes near it. */
export const MAX_REPLAY_LENGTH = 7600;

export type ReplayFault = 'unknownVersion' | 'tooLong' | 'cutOff' | 'damaged' | 'illegalOrder';
export type ReplayRefused = { ok: false; reason: ReplayFault };

interface Header extends CampaignSettings {
  version: Version;
  count: number;
  games: string[];
}

/** `version.seed.difficulty.count.game.game…`, of the finished games only. Throws when there is none yet. */
export function makeReplay({ version, seed, difficulty, matches }: Campaign): string {
  const games = matches.filter(({ game }) => game.outcome).map(spellMatch);
  if (games.length === 0) throw new RangeError('A replay needs a finished game');
  return [version, seed, difficulty, games.length, ...games].join('.');
}

/** Plays the replay through. It accepts exactly the strings that `makeReplay` writes. */
export function parseReplay(replay: string): { ok: true; campaign: Campaign } | ReplayRefused {
  const header = parseHeader(replay);
  if (!header.ok) return header;
  if (header.games.length !== header.count) {
    return fault(header.games.length < header.count ? 'cutOff' : 'damaged');
  }
  let campaign = startCampaign(header, header.version);
  for (let text of header.games) {
    campaign = nextGame(campaign);
    while (!currentMatch(campaign).game.outcome) {
      const { action, length } = readAction(currentMatch(campaign).game, text);
      if (length > text.length) return fault('cutOff');
      const played = playCampaign(campaign, action);
      if (!played.ok) return fault('illegalOrder');
      campaign = played.campaign;
      text = text.slice(length);
    }
  }
  return makeReplay(campaign) === replay ? { ok: true, campaign } : fault('damaged');
}

/** Reads which campaign a replay is of, without playing it. */
export function parseHeader(replay: string): ({ ok: true } & Header) | ReplayRefused {
  if (typeof replay !== 'string') return fault('damaged');
  const version = Object.keys(ROSTERS).find((known) => replay === known || replay.startsWith(`${known}.`));
  if (!version) return fault('unknownVersion');
  if (replay.length > MAX_REPLAY_LENGTH) return fault('tooLong');
  const [, seed, difficulty, count, ...games] = replay.split('.');
  if (!count) return fault('cutOff');
  const settings = parseSettings(seed, difficulty);
  if (!settings || !/^[1-6]$/.test(count) || /[^\w.-]/.test(replay)) return fault('damaged');
  return { ok: true, version: Number(version) as Version, ...settings, count: Number(count), games };
}

function spellMatch({ record, history }: Match): string {
  const turns = history.slice(1).map((after, index) => {
    const before = history[index] as Game;
    const side = sideToPlay(before);
    return record[side] === 'person' && before[side].some(isActive) ? spellAction(before, after) : '';
  });
  return turns.join('');
}

function fault(reason: ReplayFault): ReplayRefused {
  return { ok: false, reason };
}
