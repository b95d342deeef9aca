import type { Context, Middleware } from 'koa';
import type { ComponentChild } from 'preact';
import { renderToString } from 'preact-render-to-string';
import { directionOf } from '../games/kit/languages.ts';
import { PAGE_POLICY, setSecurityHeaders } from './headers.ts';
import { Refusal } from './refusal.ts';
import { type Site, type Visit, visitOf } from './site.ts';
import { plainDocument, STYLESHEET } from './views/document.tsx';
import { RefusalView } from './views/refusal.tsx';
import { VisitContext } from './views/visit.ts';

/** Answers with a view, inside the host's frame if it has one. */
export function sendPage(ctx: Context, visit: Visit, title: string, view: ComponentChild): void {
  const { host, theme } = visit;
  const { language } = visit.t;
  const html = renderToString(
    <VisitContext.Provider value={visit}>
      <link rel="stylesheet" href={STYLESHEET} />
      <div class="og" lang={language} dir={directionOf(language)} data-theme={theme}>
        {view}
      </div>
    </VisitContext.Provider>,
  );
  const hostPolicy = host.frame && ctx.response.get('Content-Security-Policy');
  setSecurityHeaders(ctx, hostPolicy || PAGE_POLICY);
  ctx.set('Cache-Control', 'no-cache');
  ctx.type = 'html';
  const page = { title, html, language: visit.language, theme };
  ctx.body = host.frame ? host.frame(page) : plainDocument(page);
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
