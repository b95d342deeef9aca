// Turns a view into an HTTP answer, inside the host's frame or a plain document of our own.
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import type { Context, Middleware } from 'koa';
import type { ComponentChild } from 'preact';
import { renderToString } from 'preact-render-to-string';
import { packageFile } from '../data/package.ts';
import { DAY_MS } from '../games/kit/days.ts';
import { directionOf } from '../games/kit/languages.ts';
import { GAMES } from '../generated/registry.ts';
import { LIVE_HEADER } from '../matches/page/wire.ts';
import { titleWithTurns } from './matches/waiting.tsx';
import type { FramedPage } from './options.ts';
import { Refusal } from './refusal.ts';
import { allowOnlyFrame, allowScript, PAGE_POLICY, setSecurityHeaders } from './security.ts';
import { parameter, type Site, type Visit, visitOf } from './site.ts';
import { VisitContext } from './views/layout.tsx';
import { RefusalView } from './views/notices.tsx';

export const LIVE_SCRIPT = '/game-assets/oasis-games.js';
let scriptHash: string | undefined;

function hashOfScript(): string {
  scriptHash ??= `sha256-${createHash('sha256')
    .update(readFileSync(packageFile('dist/live-page.js')))
    .digest('base64')}`;
  return scriptHash;
}

/** An open page asks for itself again, to bring its parts up to date. */
export function isLiveRequest(ctx: Context): boolean {
  return ctx.method === 'GET' && ctx.get(LIVE_HEADER) !== '';
}

/** Has a page with no script load itself again when the day changes, by a clock that is `offset` ahead of UTC. */
export function reloadAtMidnight(ctx: Context, offset = 0): void {
  const seconds = Math.ceil((DAY_MS - ((Date.now() + offset) % DAY_MS)) / 1000);
  // Without an address, one that has a fragment would only scroll.
  ctx.set('Refresh', `${seconds}; url=${ctx.originalUrl}`);
}

/** Answers with a view, inside the host's frame if it has one. A live one gets the script that keeps it current. */
export function sendPage(
  ctx: Context,
  visit: Visit,
  heading: string,
  view: ComponentChild,
  { isLive = false, frameOrigin }: { isLive?: boolean; frameOrigin?: string } = {},
): void {
  const { host, theme } = visit;
  const { language } = visit.t;
  const title = isLive ? titleWithTurns(visit, heading, parameter(ctx, 'match')) : heading;
  const html = renderToString(
    <VisitContext.Provider value={visit}>
      <link rel="stylesheet" href={STYLESHEET} />
      <div class="og" lang={language} dir={directionOf(language)} data-theme={theme}>
        {view}
        {isLive && (
          <span id="tab" hidden data-live data-title={title} data-notifies={visit.notifier.hasOffer} />
        )}
      </div>
      {isLive && <script src={LIVE_SCRIPT} integrity={hashOfScript()} defer />}
    </VisitContext.Provider>,
  );
  const hostPolicy = host.frame && ctx.response.get('Content-Security-Policy');
  const general = hostPolicy || PAGE_POLICY;
  const policy = frameOrigin ? allowOnlyFrame(general, frameOrigin) : general;
  setSecurityHeaders(ctx, isLive ? allowScript(policy, hashOfScript()) : policy);
  // Not even the Back button may show a stored page: a shell would not know of the score just published.
  ctx.set('Cache-Control', 'no-store');
  ctx.type = 'html';
  const page = { title, html, language: visit.language, theme };
  ctx.body = isLiveRequest(ctx) ? html : host.frame ? host.frame(page) : plainDocument(page);
}

export function sendJson(ctx: Context, status: number, body: object): void {
  setSecurityHeaders(ctx, PAGE_POLICY);
  ctx.set('Cache-Control', 'no-store');
  ctx.status = status;
  ctx.body = body;
}

/** Turns a Refusal from any later middleware into its page. */
export function answerRefusals(site: Site): Middleware {
  return async (ctx, next) => {
    try {
      await next();
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      const visit = visitOf(ctx, site);
      ctx.status = error.status;
      sendPage(ctx, visit, visit.t('games'), <RefusalView refusal={error} />);
    }
  };
}

export const STYLESHEET = '/game-assets/oasis-games.css';

/** A whole document around a page, for a host that has no frame of its own. */
export function plainDocument({ title, html, language, theme }: FramedPage, footer?: ComponentChild): string {
  return `<!doctype html>${renderToString(
    <html lang={language} dir={directionOf(language)} data-theme={theme} class="og-document">
      <head>
        <meta charset="utf-8" />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <title>{title}</title>
        <link rel="icon" href={`/game-assets/${GAMES[0]?.id}/thumbnail.svg`} />
        <link rel="stylesheet" href={STYLESHEET} />
      </head>
      <body>
        <main dangerouslySetInnerHTML={{ __html: html }} />
        {footer}
      </body>
    </html>,
  )}`;
}
