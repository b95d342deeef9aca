// Which requests are let in, and the Content-Security-Policy of each answer.
import parsePolicy from 'content-security-policy-parser';
import type { Context } from 'koa';
import type { Host, HostRequest } from './options.ts';
import { Refusal } from './refusal.ts';

export function settingCookie(ctx: Context, host: Host, name: 'language' | 'gamesMod'): string | undefined {
  return host.ignoresCookies ? undefined : ctx.cookies.get(name, { signed: false });
}

/** For asking the host about its own settings, where no request of the user's browser is at hand. */
export const NO_REQUEST: HostRequest = { cookies: { get: () => undefined }, get: () => '' };

export function isSwitchedOn(ctx: Context, host: Host): boolean {
  return host.isSwitchedOn?.(ctx) !== false && settingCookie(ctx, host, 'gamesMod') !== 'off';
}

/** There is no login, so where a POST comes from is all that stops another site from acting as the user. */
export function refuseForeignPost(ctx: Context, host: Host): void {
  if (host.isPublic) throw new Refusal(403, 'public');
  const source = ctx.get('Origin') || ctx.get('Referer');
  if (source === '' && host.acceptsScripts) return;
  // Behind a proxy that rewrites Host, the browser's own word is all there is.
  if (ctx.get('Sec-Fetch-Site') === 'same-origin') return;
  if (!URL.canParse(source) || new URL(source).host !== ctx.host.toLowerCase())
    throw new Refusal(403, 'foreign');
}

const CLOSED = "default-src 'none'; base-uri 'none'; form-action 'self'";

export const PAGE_POLICY = `${CLOSED}; style-src 'self'; img-src 'self'; frame-src 'self'; frame-ancestors 'none'`;

/** A policy with no more added than our one script needs: itself, known by its hash, and its requests. */
export function allowScript(policy: string, hash: string): string {
  const directives = parsePolicy(policy);
  const allow = (name: string, source: string): void => {
    const sources = directives.get(name) ?? directives.get('default-src');
    if (!sources || sources.includes("'self'")) return;
    // Beside a hash, browsers ignore 'unsafe-inline', which the host's own scripts may need.
    const added = sources.includes("'unsafe-inline'") ? "'self'" : source;
    directives.set(name, [...sources.filter((each) => each !== "'none'"), added]);
  };
  allow(directives.has('script-src-elem') ? 'script-src-elem' : 'script-src', `'${hash}'`);
  allow('connect-src', "'self'");
  return policyOf(directives);
}

/** A frame can navigate itself wherever its shell may frame. With one origin named, it can take nothing away. */
export function allowOnlyFrame(policy: string, origin: string): string {
  return policyOf(parsePolicy(policy).set('frame-src', [origin]));
}

function policyOf(directives: Map<string, string[]>): string {
  return [...directives].map(([name, sources]) => [name, ...sources].join(' ')).join('; ');
}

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
