// The games that an account has added, as `apps/<id>.xdc` and `<id>.icon`. One small file lists them, so that the start
// and the lobby open no zip.
import { cpSync, existsSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { LRUCache } from 'lru-cache';
import pLimit from 'p-limit';
import * as v from 'valibot';
import { type JsonFile, jsonFile, makeFolder, replaceFile } from '../data/files.ts';
import { AloneUpdates } from './alone.ts';
import { AppRefusal } from './archive.ts';
import { APP_ID, type AppFacts, appIdOf, inspectApp } from './inspect.ts';

const APPS_FOLDER = 'apps';
const DATA_FOLDER = 'data';
/** The file of a removed game is kept this long, for the undo. */
const UNDO_MS = 24 * 3_600_000;

export interface AddedApp extends AppFacts {
  /** When it was added. */
  time: number;
  /** When it was removed. */
  removed?: number;
}

const Listed: v.GenericSchema<unknown, AddedApp[]> = v.array(
  v.object({
    id: v.pipe(v.string(), v.regex(APP_ID)),
    name: v.string(),
    description: v.string(),
    size: v.number(),
    friends: v.object({ min: v.number(), max: v.number() }),
    wantsLeft: v.boolean(),
    icon: v.nullable(v.picklist(['png', 'jpeg'])),
    time: v.number(),
    removed: v.optional(v.number()),
  }),
);

export class AppStore {
  readonly #warn: (message: string) => void;
  readonly #listeners: ((id?: string) => void)[] = [];
  /** One file is checked at a time, which bounds the memory that unpacking takes. */
  readonly #inTurn = pLimit(1);
  readonly #alone = new LRUCache<string, AloneUpdates>({ max: 4 });
  #folder?: string;
  #apps = new Map<string, AddedApp>();

  constructor(warn: (message: string) => void) {
    this.#warn = warn;
  }

  /** Undefined while no game can be added. */
  get folder(): string | undefined {
    return this.#folder;
  }

  /** Turns to the games of the account with this folder. Resolves once a damaged list is made again. */
  async open(accountFolder: string | undefined): Promise<void> {
    const folder = accountFolder && join(accountFolder, APPS_FOLDER);
    if (folder === this.#folder) return;
    this.#folder = folder;
    this.#apps = new Map();
    this.#alone.clear();
    let isDamaged = false;
    try {
      const listed = folder === undefined ? null : this.#list().read([], () => (isDamaged = true));
      this.#apps = new Map(listed?.map((app) => [app.id, app]));
      this.#forgetRemoved();
    } catch (error) {
      this.#warn((error as Error).message);
      // A list that could not be read must not be written over.
      if (this.#apps.size === 0) this.#folder = undefined;
    }
    this.#tell();
    if (isDamaged && folder) await this.#listAgain(folder);
  }

  /** Calls back with the id of a game that was added or removed, or with none when all may have changed. */
  onChange(listener: (id?: string) => void): void {
    this.#listeners.push(listener);
  }

  /** The latest first. */
  all(): AddedApp[] {
    return [...this.#apps.values()].filter(({ removed }) => !removed).reverse();
  }

  find(id: string): AddedApp | undefined {
    const app = this.#apps.get(id);
    return app?.removed ? undefined : app;
  }

  /** A game whose removal can still be undone. */
  findRemoved(id: string): AddedApp | undefined {
    const app = this.#apps.get(id);
    return app?.removed ? app : undefined;
  }

  /** The path of a listed game's file, or of its icon. */
  pathOf(id: string, kind: 'xdc' | 'icon' = 'xdc'): string {
    if (!this.#folder || !APP_ID.test(id)) throw new AppRefusal('appNoFolder');
    return join(this.#folder, `${id}.${kind}`);
  }

  /** Makes and gives the folder for what a game keeps in one match, or with '' alone. It outlasts the game's removal. */
  dataFolder(game: string, match: string): string | undefined {
    if (this.#folder === undefined) return undefined;
    const folder = join(this.#folder, DATA_FOLDER, game, match || 'alone');
    for (const each of [this.#folder, dirname(dirname(folder)), dirname(folder), folder]) makeFolder(each);
    return folder;
  }

  /** What the user has sent in a game that they play alone. */
  aloneUpdates(game: string): AloneUpdates {
    const updates = this.#alone.get(game) ?? new AloneUpdates(this.dataFolder(game, ''));
    this.#alone.set(game, updates);
    return updates;
  }

  read(id: string): Promise<Buffer> {
    return readFile(this.pathOf(id));
  }

  /**
   * Checks a file and keeps it. Adding one twice is harmless. With `id`, it must be that game. Rejects with an
   * `AppRefusal`, or with the disk's error, and has then stored nothing.
   */
  add(bytes: Buffer, { fileName, id }: { fileName?: string; id?: string } = {}): Promise<AddedApp> {
    const folder = this.#folder;
    return this.#inTurn(async () => {
      if (id !== undefined && appIdOf(bytes) !== id) throw new AppRefusal('appNotNamed');
      const { facts, icon } = await inspectApp(bytes, fileName);
      if (folder === undefined || folder !== this.#folder) throw new AppRefusal('appNoFolder');
      const app = this.find(facts.id) ?? { ...facts, time: Date.now() };
      try {
        makeFolder(folder);
        replaceFile(this.pathOf(app.id), bytes);
        if (icon) replaceFile(this.pathOf(app.id, 'icon'), icon);
        // One that was removed comes back as the latest.
        if (!this.find(app.id))
          this.#save([...this.#apps.values()].filter((other) => other.id !== app.id).concat(app));
      } catch (error) {
        if (!this.#apps.has(app.id)) this.#deleteFiles(app.id);
        throw error;
      }
      this.#tell(app.id);
      return app;
    });
  }

  /** Its matches, and what it has stored, stay. */
  remove(id: string): void {
    this.#forgetRemoved();
    if (this.find(id)) this.#mark(id, Date.now());
  }

  undoRemove(id: string): void {
    if (this.findRemoved(id)) this.#mark(id, undefined);
  }

  /**
   * Takes each game of a backup that is missing here, and gives how many those were. What a game kept in a match comes
   * whole, unless it has kept anything here. The backup is only read.
   */
  async restore(backupFolder: string): Promise<number> {
    const folder = join(backupFolder, APPS_FOLDER);
    const data = join(folder, DATA_FOLDER);
    for (const game of namesIn(data)) {
      for (const match of namesIn(join(data, game))) {
        const target = this.dataFolder(game, match);
        if (target && namesIn(target).length === 0)
          cpSync(join(data, game, match), target, { recursive: true });
      }
    }
    const list = join(folder, 'list.json');
    const stored = v.pipe(v.string(), v.parseJson(), v.object({ data: Listed }));
    const listed = v.safeParse(stored, existsSync(list) ? readFileSync(list, 'utf8') : '');
    return this.#addFrom(folder, listed.success ? listed.output.data : undefined);
  }

  async #listAgain(folder: string): Promise<void> {
    this.#warn(`The list of added games in ${folder} was damaged, and is made again`);
    await this.#addFrom(folder).catch((error: Error) => this.#warn(error.message));
  }

  /** Without a list, every game's file in the folder counts. */
  async #addFrom(folder: string, listed?: AddedApp[]): Promise<number> {
    const inFolder = namesIn(folder)
      .filter((file) => file.endsWith('.xdc'))
      .map((file) => ({ id: file.slice(0, -'.xdc'.length), name: '' }));
    const wanted = listed?.filter(({ removed }) => !removed) ?? inFolder;
    let count = 0;
    for (const { id, name } of wanted.filter((app) => !this.find(app.id))) {
      const path = join(folder, `${id}.xdc`);
      try {
        await this.add(await readFile(path), { id, fileName: name });
        count++;
      } catch (error) {
        this.#warn(`${path} is left out: ${(error as Error).message}`);
      }
    }
    return count;
  }

  #mark(id: string, removed: number | undefined): void {
    this.#save([...this.#apps.values()].map((app) => (app.id === id ? { ...app, removed } : app)));
    this.#tell(id);
  }

  #forgetRemoved(): void {
    const apps = [...this.#apps.values()];
    const gone = apps.filter(({ removed }) => removed && Date.now() - removed > UNDO_MS);
    if (gone.length > 0) this.#save(apps.filter((app) => !gone.includes(app)));
    for (const { id } of gone) this.#deleteFiles(id);
  }

  #deleteFiles(id: string): void {
    for (const path of [this.pathOf(id), this.pathOf(id, 'icon')])
      for (const file of [path, `${path}.new`]) rmSync(file, { force: true });
  }

  #save(apps: AddedApp[]): void {
    this.#list().write(apps);
    this.#apps = new Map(apps.map((app) => [app.id, app]));
  }

  #list(): JsonFile<AddedApp[]> {
    return jsonFile(join(this.#folder ?? '', 'list.json'), 1, Listed);
  }

  #tell(id?: string): void {
    for (const listener of this.#listeners) listener(id);
  }
}

/** Without what a file manager has put there. */
function namesIn(folder: string): string[] {
  return existsSync(folder) ? readdirSync(folder).filter((name) => !name.startsWith('.')) : [];
}
