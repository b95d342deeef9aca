import { createHash } from 'node:crypto';
import type { IncomingMessage, ServerResponse } from 'node:http';
import { gzipSync } from 'node:zlib';

/** A phone's page, made ready once and sent to every phone. */
export interface PhonePage {
  plain: Buffer;
  gzipped: Buffer;
  policy: string;
}

export function preparePage(html: string): PhonePage {
  const policy = [
    "default-src 'none'",
    `script-src ${inlineSources(html, 'script')}`,
    `style-src ${inlineSources(html, 'style')}`,
    'img-src data:',
    "base-uri 'none'",
    "form-action 'none'",
    "frame-ancestors 'none'",
    "connect-src 'self'",
  ].join('; ');
  return { plain: Buffer.from(html), gzipped: gzipSync(html), policy };
}

export function sendPage(request: IncomingMessage, response: ServerResponse, page: PhonePage): void {
  const { host = '', 'accept-encoding': encodings = '' } = request.headers;
  const gzip = /\bgzip\b(?!;\s*q=0(?:\.0*)?\s*(?:,|$))/.test(encodings);
  const body = gzip ? page.gzipped : page.plain;
  // Older Safari does not count a socket to the page's own host as 'self'.
  const socket = /^[a-z0-9.-]+(?::\d+)?$/i.test(host) ? ` ws://${host}` : '';
  response.writeHead(200, {
    'Content-Type': 'text/html; charset=utf-8',
    'Content-Length': body.length,
    ...(gzip && { 'Content-Encoding': 'gzip' }),
    'Content-Security-Policy': page.policy + socket,
    'Cache-Control': 'no-cache',
    'Referrer-Policy': 'no-referrer',
    'X-Content-Type-Options': 'nosniff',
    Vary: 'Accept-Encoding',
  });
  response.end(body);
}

function inlineSources(html: string, tag: string): string {
  const hashes = [...html.matchAll(new RegExp(`<${tag}>(.*?)</${tag}>`, 'gs'))].map(
    ([, text = '']) => `'sha256-${createHash('sha256').update(text).digest('base64')}'`,
  );
  return hashes.join(' ') || "'none'";
}
