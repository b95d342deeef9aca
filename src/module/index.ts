import type { Middleware } from 'koa';
import { assembleModule } from './assemble.ts';
import type { GamesModuleOptions } from './options.ts';

export interface GamesModule {
  /** For `app.use` of a Koa 2 or Koa 3 app. Typed loosely, because their types for a context differ. */
  middleware(ctx: object, next: () => Promise<unknown>): Promise<unknown>;
  /** Stops the module's streams, timers, worker and party listener. */
  close(): Promise<void>;
}

export function createGamesModule(options: GamesModuleOptions): GamesModule {
  const { assets, pages, close } = assembleModule(options);
  const middleware: Middleware = async (ctx, next) => assets(ctx, () => pages(ctx, next));
  return { middleware, close };
}
