import type { ComponentChild } from 'preact';
import { renderToString } from 'preact-render-to-string';
import { directionOf } from '../../games/kit/languages.ts';
import { GAMES } from '../../generated/registry.ts';
import type { FramedPage } from '../host.ts';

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
