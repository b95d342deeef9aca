// Settings as people type them, on the command line or in the environment. Each parser gives null for a bad one.
import type { GamesModuleOptions } from '../module/options.ts';

export function parsePort(text: string): number | null {
  return /^\d{1,5}$/.test(text) && Number(text) <= 65535 ? Number(text) : null;
}

export function parseHostAndPort(text: string): { host: string; port: number } | null {
  const [, name, ipv6, digits = ''] = /^(?:([\w.-]+)|\[([\da-f:.]+)\]):(\d+)$/i.exec(text) ?? [];
  const host = name ?? ipv6;
  const port = parsePort(digits);
  return host === undefined || port === null ? null : { host, port };
}

export function parseHttpUrl(text: string): string | null {
  return URL.canParse(text) && /^https?:$/.test(new URL(text).protocol) ? text : null;
}

/** The key comes from the environment only, because every user of a machine can read a command line. */
export function commentaryOption(url?: string, model?: string): GamesModuleOptions['commentary'] {
  return url ? { url, model, key: process.env.OASIS_GAMES_COMMENTARY_KEY || undefined } : undefined;
}
