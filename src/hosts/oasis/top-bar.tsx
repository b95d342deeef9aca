// The link in Oasis's top bar to the matches that wait for the user. It goes into each finished page, Oasis's own too.
import type { Context } from 'koa';
import { renderToString } from 'preact-render-to-string';
import { waitingMatches } from '../../module/matches/waiting.tsx';
import { isSwitchedOn } from '../../module/security.ts';
import { isLiveRequest } from '../../module/send-page.tsx';
import { type Site, visitOf } from '../../module/site.ts';
import { MATCHES_PATH } from '../../module/views/layout.tsx';

/** Every layout has this part, and the first list in it holds the link to the inbox. */
const TOP_BAR = '<div class="top-bar-left"';
/** Oasis shows these pages to anyone, whether or not it runs as `--public`. */
const FOR_ANYONE = /^\/(c|clearnet)(\/|$)/i;

/** Where the link goes in a page, or -1. It comes first, since a narrow window covers the end of the list. */
export function placeInTopBar(page: string): number {
  const bar = page.indexOf(TOP_BAR);
  const list = bar < 0 ? -1 : page.indexOf('<ul', bar);
  return list < 0 ? -1 : page.indexOf('>', list) + 1;
}

export function addTopBarLink(ctx: Context, site: Site): void {
  const { body } = ctx;
  if (typeof body !== 'string' || site.host.isPublic || FOR_ANYONE.test(ctx.path)) return;
  const { length } = waitingMatches(site);
  // Our own pages keep it current, so they need its place even while it is empty.
  const isOurs = /^\/games(\/|$)/i.test(ctx.path);
  if ((length === 0 && !isOurs) || ctx.type !== 'text/html' || !isSwitchedOn(ctx, site.host)) return;
  const place = isOurs && isLiveRequest(ctx) ? 0 : placeInTopBar(body);
  if (place < 0) return;
  const { t } = visitOf(ctx, site);
  const link = renderToString(
    <li id="waiting-matches" hidden={length === 0} data-live>
      {length > 0 && (
        <a href={MATCHES_PATH} lang={t.language}>
          <span class="emoji" aria-hidden="true">
            ♟︎
          </span>
          {`\u00a0${t('matches.section.yourTurn')} `}
          <span class="inbox-badge">{t.number(length)}</span>
        </a>
      )}
    </li>,
  );
  // As bytes, since Koa would copy and measure a new text all over again.
  ctx.body = Buffer.concat([body.slice(0, place) + link, body.slice(place)].map((part) => Buffer.from(part)));
}
