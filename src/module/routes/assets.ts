import { readFile } from 'node:fs/promises';
import type { Context, Middleware } from 'koa';
import { packageFile } from '../../data/package.ts';
import type { Game } from '../catalog.ts';
import { gamePolicy, IMAGE_POLICY, setSecurityHeaders } from '../headers.ts';
import type { Site } from '../site.ts';
import { STYLESHEET } from '../views/document.tsx';

const GAME_FILE = /^\/game-assets\/([a-z0-9]+)\/(index\.html|thumbnail\.svg)?$/;

/** Serves the built files. A file's path is made from the registry, never from the request. */
export function serveAssets({ catalog, party }: Site): Middleware {
  const connectSources = (ctx: Context, { server }: Game): string[] => [
    ...(server.party || server.commentary ? ["'self'"] : []),
    ...(server.party ? party.connectSources(ctx.hostname) : []),
  ];

  return (ctx, next) => {
    if (ctx.method !== 'GET' && ctx.method !== 'HEAD') return next();
    if (ctx.path === STYLESHEET) return sendFile(ctx, 'dist/module.css', 'css', IMAGE_POLICY);
    const [, id = '', file] = GAME_FILE.exec(ctx.path.toLowerCase()) ?? [];
    const game = catalog.get(id);
    if (!game?.ours) return next();
    return file === 'thumbnail.svg'
      ? sendFile(ctx, `games/${game.id}/thumbnail.svg`, 'svg', IMAGE_POLICY)
      : sendFile(ctx, `games/${game.id}/index.html`, 'html', gamePolicy(connectSources(ctx, game)));
  };
}

async function sendFile(ctx: Context, path: string, type: string, policy: string): Promise<void> {
  setSecurityHeaders(ctx, policy);
  ctx.set('Cache-Control', 'no-cache');
  ctx.type = type;
  ctx.body = await readFile(packageFile(path));
}
