// What keeps a stranger's game inside its origin: the headers of every answer there, and the requests that get none.
import type { Context } from 'koa';
import onHeaders from 'on-headers';

/** No popups, no downloads and no navigation of the top. The frame's attribute and the policy both say so. */
export const SANDBOX = 'allow-scripts allow-same-origin allow-forms allow-modals allow-pointer-lock';

const POLICY = [
  "default-src 'self' data: blob: 'unsafe-inline' 'unsafe-eval'",
  "base-uri 'self'",
  "form-action 'self'",
  "object-src 'none'",
  `sandbox ${SANDBOX}`,
].join('; ');

/** A request's own `Host` goes into a policy only if it is nothing but a name and a port. */
export function isPlainOrigin(origin: string): boolean {
  return /^https?:\/\/[a-z0-9.-]+(:\d+)?$/.test(origin);
}

/** Sets the headers, and says whether the request may be answered. `shells` are the origins that may frame the game. */
export function isolate(ctx: Context, shells: readonly string[]): boolean {
  const headers = Object.entries({
    'Content-Security-Policy': `${POLICY}; frame-ancestors ${["'self'", ...shells].join(' ')}`,
    // No policy governs WebRTC or prefetching. From Chrome 152, this does.
    'Connection-Allowlist': '(response-origin); webrtc=block',
    'X-DNS-Prefetch-Control': 'off',
    'X-Content-Type-Options': 'nosniff',
    'Cross-Origin-Resource-Policy': 'same-origin',
    'Origin-Agent-Cluster': '?1',
    'Referrer-Policy': 'same-origin',
  });
  // At the last moment, because Koa drops all headers after an error. A game could frame that answer, and work from it.
  onHeaders(ctx.res, () => {
    for (const [name, value] of headers) ctx.res.setHeader(name, value);
  });
  ctx.set('Cache-Control', 'no-store');

  // A service worker could answer for this origin without these headers.
  if (ctx.get('Service-Worker') !== '') return false;

  // As a page of its own, a game could navigate away. A browser too old to say what it asks for gets no page at all.
  const purpose = ctx.get('Sec-Fetch-Dest');
  if (purpose === 'document' || (purpose === '' && ctx.get('Upgrade-Insecure-Requests') !== '')) return false;

  const source = ctx.get('Origin');
  const isRead = ctx.method === 'GET' || ctx.method === 'HEAD';
  if (source !== '' || !isRead) return source === `http://${ctx.get('Host')}`;
  return purpose === 'iframe' || ['', 'same-origin'].includes(ctx.get('Sec-Fetch-Site'));
}
