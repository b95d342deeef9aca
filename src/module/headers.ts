import type { Context } from 'koa';

const CLOSED = "default-src 'none'; base-uri 'none'; form-action 'self'";

export const PAGE_POLICY = `${CLOSED}; style-src 'self'; img-src 'self'; frame-src 'self'; frame-ancestors 'none'`;

/** An SVG that is opened by itself is a document, and could run scripts. */
export const IMAGE_POLICY = `${CLOSED}; style-src 'unsafe-inline'; img-src data:`;

/** A game may run its own inline code, and reach only what its server.ts needs. */
export function gamePolicy(connectSources: readonly string[]): string {
  return [
    CLOSED,
    "script-src 'unsafe-inline'",
    "style-src 'unsafe-inline'",
    'img-src data: blob:',
    'media-src data: blob:',
    'font-src data:',
    `connect-src ${connectSources.join(' ') || "'none'"}`,
    "frame-ancestors 'self'",
  ].join('; ');
}

export function setSecurityHeaders(ctx: Context, policy: string): void {
  ctx.set({
    'Content-Security-Policy': policy,
    'X-Content-Type-Options': 'nosniff',
    'X-Frame-Options': 'SAMEORIGIN',
    // Oasis refuses a POST that has no Referer.
    'Referrer-Policy': 'same-origin',
  });
}
