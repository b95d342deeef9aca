import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import * as v from 'valibot';
import { load } from '../../data/package.ts';
import type { Cooler, SsbHandle } from '../../ssb/handle.ts';
import { notFound, TREE } from './tree.ts';

export interface Views {
  template(title: string, content: { innerHTML: string }): string;
  setLanguage(language: string): void;
  /** Oasis has it from 0.7.6. */
  userLink?(id: string, name: string): { outerHTML?: string } | null;
}

const Text = v.fallback(v.optional(v.string()), undefined);
const Config = v.object({
  language: Text,
  themes: v.fallback(v.object({ current: Text }), {}),
  modules: v.fallback(v.object({ gamesMod: Text, aiMod: Text }), {}),
});
export type Config = v.InferOutput<typeof Config>;

/** What the module uses of the running Oasis. */
export interface Insides {
  views: Views;
  cooler: Cooler;
  /** Read anew each time, because Oasis's settings page rewrites it. */
  config(): Config;
}

const TRIAL = '<p>oasis-games</p>';
const PEER_METHODS = ['whoami', 'publish', 'messagesByType', 'createLogStream'] as const;

/** Tries each part once, so that a changed Oasis shows at the start and not on a player's page. */
export function findInsides(root: string): Insides {
  const find = <Part>(what: string, file: string, open: (path: string) => Part | false): Part => {
    const path = join(root, file);
    try {
      const part = open(path);
      if (part) return part;
    } catch {
      // Gone or changed: either way, not what was looked for.
    }
    throw notFound(what, path);
  };
  return {
    views: find('the pair of template(title, { innerHTML }) and setLanguage', TREE.views, openViews),
    cooler: find('the Scuttlebutt peer, server,', TREE.peer, openPeer),
    config: find("Oasis's configuration", TREE.config, (path) =>
      openConfig(path, join(root, TREE.configReader)),
    ),
  };
}

function openViews(path: string): Views | false {
  const views: Views = load(path);
  return (
    typeof views.setLanguage === 'function' &&
    views.template('', { innerHTML: TRIAL }).includes(TRIAL) &&
    views
  );
}

function openPeer(path: string): Cooler | false {
  const peer: { server: SsbHandle } = load(path);
  return (
    PEER_METHODS.every((name) => typeof peer.server[name] === 'function') && { open: async () => peer.server }
  );
}

function openConfig(path: string, readerPath: string): () => Config {
  const reader = existsSync(readerPath) ? load(readerPath) : {};
  const config = (): Config =>
    v.parse(Config, reader.getConfig?.() ?? JSON.parse(readFileSync(path, 'utf8')));
  config();
  return config;
}
