// The second listener, on loopback. It gives each game in each match an origin of its own, `<label>.localhost`, because
// a page at the module's origin is the user.
import { createHmac, randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { createServer, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import Koa, { type Context } from 'koa';
import { LRUCache } from 'lru-cache';
import * as v from 'valibot';
import { type JsonFile, jsonFile, makeFolder } from '../data/files.ts';
import { LANGUAGES } from '../games/kit/languages.ts';
import { isolate } from './isolation.ts';

/** A user may open the module under several names, such as 127.0.0.1 and localhost. */
const SHELLS_KEPT = 4;
const OWN_HOST = /^([0-9a-f]{32})\.localhost:\d+$/;

const Settings = v.object({
  secret: v.string(),
  port: v.pipe(v.number(), v.integer(), v.minValue(0), v.maxValue(65535)),
});
type Settings = v.InferOutput<typeof Settings>;

const Tenant = v.object({
  feed: v.string(),
  game: v.string(),
  /** Empty where the game is played alone. */
  match: v.string(),
  language: v.picklist(LANGUAGES),
  /** The origins that may frame it. */
  shells: v.array(v.string()),
});
/** What one origin answers for. */
export type Tenant = v.InferOutput<typeof Tenant>;

const NOBODY: Tenant = { feed: '', game: '', match: '', language: 'en', shells: [] };

interface Running {
  server: Server;
  secret: string;
  port: number;
}

export class AppListener {
  readonly #answer: (ctx: Context, tenant: Tenant) => Promise<void>;
  readonly #warn: (message: string) => void;
  /** Each is on disk too, if there is a folder, so that an open page outlasts a restart. */
  readonly #tenants = new LRUCache<string, Tenant>({ max: 1000 });
  #folder?: string;
  #running?: Promise<Running>;
  #isClosed = false;

  constructor(answer: (ctx: Context, tenant: Tenant) => Promise<void>, warn: (message: string) => void) {
    this.#answer = answer;
    this.#warn = warn;
  }

  /** Turns to an account's `apps/`. Nothing listens for an account that has never opened such a game. */
  open(folder: string | undefined): void {
    if (folder === this.#folder) return;
    void this.#stop();
    this.#folder = folder;
    if (folder && existsSync(join(folder, 'listener.json')))
      this.#start().catch((error: Error) => this.#warn(error.message));
  }

  /** The origin of a game in a match, which `shell` may from now on frame. It is the same after a restart. */
  async originFor({ shell, ...wanted }: Omit<Tenant, 'shells'> & { shell: string }): Promise<string> {
    const { secret, port } = await this.#start();
    const name = [wanted.feed, wanted.game, wanted.match].join(' ');
    const label = createHmac('sha256', secret).update(name).digest('hex').slice(0, 32);
    const { shells, language } = this.#tenantOf(label) ?? NOBODY;
    if (!shells.includes(shell) || language !== wanted.language) {
      const tenant = { ...wanted, shells: [...new Set([shell, ...shells])].slice(0, SHELLS_KEPT) };
      if (this.#folder) makeFolder(join(this.#folder, 'origins'));
      this.#fileOf(label)?.write(tenant);
      this.#tenants.set(label, tenant);
    }
    return `http://${label}.localhost:${port}`;
  }

  close(): Promise<void> {
    this.#isClosed = true;
    return this.#stop();
  }

  async #stop(): Promise<void> {
    const running = this.#running;
    this.#running = undefined;
    this.#tenants.clear();
    (await running?.catch(() => {}))?.server.close().closeAllConnections();
  }

  #start(): Promise<Running> {
    if (this.#isClosed) return Promise.reject(new Error('The module is closed'));
    this.#running ??= this.#listen().catch((error) => {
      this.#running = undefined;
      throw error;
    });
    return this.#running;
  }

  async #listen(): Promise<Running> {
    const fresh: Settings = { secret: randomBytes(32).toString('hex'), port: 0 };
    if (this.#folder) makeFolder(this.#folder);
    const file = this.#folder ? jsonFile(join(this.#folder, 'listener.json'), 1, Settings) : undefined;
    const { secret, port: wanted } = file?.read(fresh) ?? fresh;
    const app = new Koa().use((ctx) => this.#handle(ctx));
    // A page that leaves in mid-request is no fault of ours.
    app.on('error', (error) => error.headerSent || this.#warn(error.message));
    const server = createServer(app.callback()).unref();
    // Node's own answer, as to an address that is too long, would come without the policy.
    server.on('clientError', (_, socket) => socket.destroy());
    const listenOn = (port: number) => once(server.listen(port, '127.0.0.1'), 'listening');
    await listenOn(wanted).catch(() => {
      this.#warn(
        `Port ${wanted} is busy. Until it is free at a start, added games lack what they keep in IndexedDB`,
      );
      return listenOn(0);
    });
    const { port } = server.address() as AddressInfo;
    try {
      if (wanted === 0) file?.write({ secret, port });
    } catch (error) {
      server.close();
      throw error;
    }
    return { server, secret, port };
  }

  async #handle(ctx: Context): Promise<void> {
    const label = OWN_HOST.exec(ctx.get('Host'))?.[1];
    const tenant = label ? this.#tenantOf(label) : undefined;
    if (!isolate(ctx, tenant?.shells ?? [])) ctx.status = 403;
    else if (tenant) await this.#answer(ctx, tenant);
  }

  #tenantOf(label: string): Tenant | undefined {
    const tenant = this.#tenants.get(label) ?? this.#fileOf(label)?.read(NOBODY) ?? undefined;
    if (tenant) this.#tenants.set(label, tenant);
    return tenant;
  }

  #fileOf(label: string): JsonFile<Tenant> | undefined {
    return this.#folder ? jsonFile(join(this.#folder, 'origins', `${label}.json`), 1, Tenant) : undefined;
  }
}
