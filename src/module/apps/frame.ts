// Where a shell finds an .xdc: at an origin of its own, or nowhere. There is no less safe way to fall back on.
import type { Context } from 'koa';
import { PAGE_FILE } from '../../apps/archive.ts';
import { isPlainOrigin } from '../../apps/isolation.ts';
import type { Game } from '../catalog.ts';
import type { Visit } from '../site.ts';

export interface IsolatedFrame {
  origin: string;
  source: string;
}

/** Undefined if the browser cannot reach the listener. `href` is a place in the game, which a friend may have chosen. */
export async function isolatedFrame(
  ctx: Context,
  visit: Visit,
  game: Game,
  match = '',
  href = '',
): Promise<IsolatedFrame | undefined> {
  const { host, peer, appListener, language, theme } = visit;
  const feed = await peer.whoami();
  const shell = `${ctx.protocol}://${ctx.host}`.toLowerCase();
  // On another machine, the frame's address would lead to whatever listens there.
  const { remoteAddress = '', localAddress } = ctx.socket;
  const isHere = remoteAddress === localAddress || /^(::ffff:)?127\./.test(remoteAddress);
  if (host.isPublic || feed === null || !isHere || !isPlainOrigin(shell)) return undefined;

  const origin = await appListener.originFor({ feed, game: game.id, match, language, shell });
  const start = `${origin}/${PAGE_FILE}`;
  const place = URL.canParse(href, start) ? new URL(href, start) : undefined;
  const source = place?.origin === origin && place.protocol === 'http:' ? place : new URL(start);
  // A game that was made with the kit reads these.
  source.searchParams.set('lang', language);
  source.searchParams.set('theme', theme);
  return { origin, source: source.href };
}
