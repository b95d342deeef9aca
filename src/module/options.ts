// What an app passes to `createGamesModule`.

import type { LanguageModel, Listing } from '../games/contract.ts';
import type { Language } from '../games/kit/languages.ts';
import type { Theme } from '../games/kit/themes.ts';
import type { Cooler } from '../ssb/handle.ts';

export interface GamesModuleOptions {
  /** Hands out the Scuttlebutt peer. The module never closes it. */
  cooler: Cooler;
  /** Where saves, rooms and checked replays outlive the process. Without it no file is written. */
  dataDir?: string;
  /** Where phones join, while a room is open. Default: port 3301, for this machine's own networks only. */
  partyListen?: { host?: string; port: number };
  /** An OpenAI-compatible server for commentary. */
  commentary?: { url: string; model?: string; key?: string };
  host?: Host;
  /** Told of faults that no page shows. Default: standard error. */
  warn?(message: string): void;
}

/** The part of a Koa 2 or Koa 3 context that a host needs in order to answer for one request. */
export interface HostRequest {
  cookies: { get(name: string): string | undefined };
  get(header: string): string;
}

export interface FramedPage {
  /** Plain text. */
  title: string;
  /** The page's content, safe to place in a body. It links its own stylesheet. */
  html: string;
  language: Language;
  theme: Theme;
}

/** What the app around the module may decide. Every member is optional. */
export interface Host {
  /** Wraps a page in the host's own document. The host's Content-Security-Policy, if set, then stays, with our script added. */
  frame?(page: FramedPage): string;
  /** The host's setting, used when there is no `language` cookie. */
  language?(request: HostRequest): string | undefined;
  /** A name that starts with dark, clear, matrix or purple, in any case. */
  theme?(request: HostRequest): string | undefined;
  /** False switches the module off. So does the cookie `gamesMod=off`. */
  isSwitchedOn?(request: HostRequest): boolean;
  /** `language` and `isSwitchedOn` decide alone, whatever the cookies `language` and `gamesMod` say. */
  ignoresCookies?: boolean;
  /** Games that the host serves itself under /game-assets. They are listed before ours. */
  games?: readonly Listing[];
  /** Lists the host's games after ours instead. */
  gamesLast?: boolean;
  /** Trusted HTML that links an author's profile. `name` is a peer's text: escape it. */
  authorLink?(id: string, name: string): string;
  /** Where other peers reach this one, for status.json. */
  address?: string | null;
  /** Accept a POST that has neither Origin nor Referer, as a script on this machine sends. */
  acceptsScripts?: boolean;
  /** Visitors are not the user: refuse every POST, and name only authors who agreed to it. */
  isPublic?: boolean;
  /** Whose invitations to a match the user is shown. Default: anyone's, with those of strangers apart. */
  invitationsFrom?(): 'anyone' | 'following' | 'mutuals';
  /** Shows a desktop notification that it is the user's turn. `text` holds peers' names, and `link` is a path. */
  notify?(notification: { title: string; text: string; link: string }): void;
  /** The host's own model, used when the `commentary` option is not given. */
  languageModel?(): LanguageModel | undefined;
}
