import type { Context } from 'koa';
import type { AppListener } from '../apps/listener.ts';
import type { AppStore } from '../apps/store.ts';
import type { AppTravel } from '../apps/travel.ts';
import type { LanguageModel } from '../games/contract.ts';
import { isLanguage, type Language, pickLanguage } from '../games/kit/languages.ts';
import { pickTheme, type Theme } from '../games/kit/themes.ts';
import type { Translate } from '../games/kit/words.ts';
import { type Key, words } from '../generated/words/module.ts';
import type { Hall } from '../hall/hall.ts';
import type { OpenChallenges } from '../matches/challenges.ts';
import type { Groups } from '../matches/groups.ts';
import type { MatchList } from '../matches/match-list.ts';
import type { Matches } from '../matches/matches.ts';
import type { MatchSender } from '../matches/sender.ts';
import type { Party } from '../party/index.ts';
import type { PuzzleResults } from '../puzzles/results.ts';
import type { HoldReason } from '../ssb/handle.ts';
import type { PeerService } from '../ssb/peer-service.ts';
import type { Catalog } from './catalog.ts';
import type { ChangeStreams } from './matches/changes.ts';
import type { Notifier } from './matches/notifier.ts';
import type { Host } from './options.ts';
import { settingCookie } from './security.ts';
import { textFrom } from './text-from.ts';

/** One module's parts. Two modules in a process share none of them. */
export interface Site {
  host: Host;
  catalog: Catalog;
  apps: AppStore;
  appListener: AppListener;
  travel: AppTravel;
  peer: PeerService;
  hall: Hall;
  matches: Matches;
  matchList: MatchList;
  groups: Groups;
  matchSender: MatchSender;
  matchChanges: ChangeStreams;
  challenges: OpenChallenges;
  notifier: Notifier;
  party: Party;
  puzzles: PuzzleResults;
  /** Where a feed's files are kept. Missing if the module has no data folder. */
  folderOf?(feed: string): string | undefined;
  languageModel(): LanguageModel | undefined;
  /** Reports a fault to whoever runs the server. */
  warn(message: string): void;
  /** The embedded peer: why it does not publish just now, and the command by which its user ends a hold. */
  embeddedPeer?: { held(): HoldReason | null; confirmCommand: string };
  /** Kept here because the redirect after a submission carries nothing, and scripts keep no cookies. */
  lastSubmission?: { key: string; time: number };
}

export type Text = Translate<Key>;

/** The site as one request sees it. */
export interface Visit extends Site {
  language: Language;
  theme: Theme;
  t: Text;
}

export function textIn(language: Language): Text {
  return textFrom(words, language);
}

export function visitOf(ctx: Context, site: Site): Visit {
  const cookie = settingCookie(ctx, site.host, 'language');
  const language = isLanguage(cookie)
    ? cookie
    : pickLanguage([site.host.language?.(ctx), ...ctx.acceptsLanguages()]);
  return { ...site, language, theme: pickTheme(site.host.theme?.(ctx)), t: textIn(language) };
}

/** The first value of a query parameter, or an empty text. */
export function parameter(ctx: Context, name: string): string {
  return [ctx.query[name]].flat()[0] ?? '';
}
