// The registry's games that are an app.xdc. Each passes the same checks as one that a user adds.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { AppRefusal } from '../src/apps/archive.ts';
import { DEFAULT_ICON, thumbnailOf } from '../src/apps/icon.ts';
import { inspectApp } from '../src/apps/inspect.ts';
import { BuildError } from './error.ts';
import { hasSource, type RegistryEntry, readJson } from './registry.ts';

export type ShippedApps = Map<string, { bytes: Buffer; wantsLeft: boolean; thumbnail: string }>;

export async function readApps(root: string, games: RegistryEntry[]): Promise<ShippedApps> {
  const apps: ShippedApps = new Map();
  for (const { id } of games.filter((game) => hasSource(root, game.id, 'app.xdc'))) {
    const bytes = readFileSync(join(root, 'src/games', id, 'app.xdc'));
    const { facts, icon } = await inspectApp(bytes).catch((error) => {
      if (!(error instanceof AppRefusal)) throw error;
      const words = readJson(root, 'i18n/en/module-apps.json') as Record<string, string>;
      throw new BuildError(id, `app.xdc: ${words[`cause.${error.fault}`]}`);
    });
    const thumbnail = facts.icon && icon ? thumbnailOf(facts.icon, icon) : DEFAULT_ICON;
    apps.set(id, { bytes, wantsLeft: facts.wantsLeft, thumbnail });
  }
  return apps;
}
