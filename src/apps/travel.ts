// How an added game reaches a friend: its sender's peer offers it as a blob, and the friend's asks for that once they
// have chosen to. A peer forgets what it wanted and may drop what it held, so both are done again at each start.
import { join } from 'node:path';
import * as v from 'valibot';
import { type JsonFile, jsonFile, makeFolder } from '../data/files.ts';
import { addBlob, blobIdOf, blobsOf, pushBlob, readBlob, sizeOfBlob, wantBlob } from '../ssb/blobs.ts';
import { isNoSpace, type SsbBlobs } from '../ssb/handle.ts';
import type { PeerService } from '../ssb/peer-service.ts';
import { type AppFault, AppRefusal } from './archive.ts';
import type { AppStore } from './store.ts';
import { BLOB_OVERHEAD, decryptApp, encryptApp, newKey } from './travel-blob.ts';

export interface AppBlob {
  blob: string;
  key: string;
}

/** A game that the user has sent, in a match that goes on. */
export interface Offer extends AppBlob {
  game: string;
  /** A member has not answered, and may lack it. */
  isAwaited: boolean;
}

const Accepted = v.object({
  match: v.string(),
  game: v.string(),
  name: v.string(),
  size: v.number(),
  blob: v.string(),
  key: v.string(),
});
export type Accepted = v.InferOutput<typeof Accepted>;

/** How the fetching of an accepted game stands. */
export type Progress = 'waiting' | 'noBlobs' | 'diskFull' | AppFault;

export interface TravelOptions {
  peer: PeerService;
  apps: AppStore;
  offers(): Offer[];
  /** The user has not left this match. */
  isWanted(match: string): boolean;
  onProgress(match: string): void;
  warn(message: string): void;
}

const UPKEEP_MS = 300_000;
const RETRY_MS = 5000;

export class AppTravel {
  readonly #options: TravelOptions;
  #account: {
    folder?: string;
    /** By match. */
    accepted: Map<string, Accepted>;
    progress: Map<string, Progress>;
    /** By game: the keys that no invitation may carry yet. */
    keys: Map<string, string>;
  } = { accepted: new Map(), progress: new Map(), keys: new Map() };
  /** The blobs that were pushed on this connection. */
  #pushed = new Set<string>();
  /** The matches whose blob has come, and is being checked. */
  readonly #taking = new Set<string>();
  #timer?: NodeJS.Timeout;
  #isClosed = false;

  constructor(options: TravelOptions) {
    this.#options = options;
    options.apps.onChange((game) => this.#onApps(game));
  }

  /** Call whenever all matches have become known: at the start, and after the peer was away. */
  resume(): void {
    this.#pushed = new Set();
    this.#upkeepIn(0);
  }

  /**
   * Hands a game to the peer, for an invitation. `usedKey` is that of an earlier one, so that a pub holds a game once.
   * Undefined if the peer cannot carry it.
   */
  async send(game: string, usedKey?: string): Promise<AppBlob | undefined> {
    const { keys } = this.#account;
    const key = usedKey ?? keys.get(game) ?? newKey();
    keys.set(game, key);
    const blobs = await this.#blobs();
    const bytes = blobs && encryptApp(game, await this.#options.apps.read(game), key);
    if (!bytes || bytes.length >= (blobs.max ?? Number.POSITIVE_INFINITY)) return undefined;
    const blob = blobIdOf(bytes);
    if ((await sizeOfBlob(blobs, blob)) === undefined) await addBlob(blobs, bytes);
    await pushBlob(blobs, blob);
    this.#pushed.add(blob);
    return { blob, key };
  }

  /** Notes the user's choice for good, and begins to fetch. Throws if that cannot be stored. */
  accept(accepted: Accepted): void {
    this.#store([...this.#without(({ match }) => match === accepted.match), accepted]);
    this.#account.progress.delete(accepted.match);
    this.#options.onProgress(accepted.match);
    this.#upkeepIn(0);
  }

  /** Undefined until the user has accepted this match's game. */
  progressOf(match: string): Progress | undefined {
    const { accepted, progress } = this.#account;
    return accepted.has(match) ? (progress.get(match) ?? 'waiting') : undefined;
  }

  close(): void {
    this.#isClosed = true;
    clearTimeout(this.#timer);
  }

  #onApps(game?: string): void {
    const { apps, warn } = this.#options;
    try {
      if (game === undefined) this.#openAccount(apps.folder);
      const missing = this.#without((accepted) => apps.find(accepted.game) !== undefined);
      if (missing.length < this.#account.accepted.size) this.#store(missing);
    } catch (error) {
      warn((error as Error).message);
    }
  }

  #openAccount(folder: string | undefined): void {
    this.#account = { folder, accepted: new Map(), progress: new Map(), keys: new Map() };
    for (const each of (folder && acceptedFile(folder).read([])) || [])
      this.#account.accepted.set(each.match, each);
  }

  #without(isDropped: (accepted: Accepted) => boolean): Accepted[] {
    return [...this.#account.accepted.values()].filter((accepted) => !isDropped(accepted));
  }

  #store(accepted: Accepted[]): void {
    const { folder } = this.#account;
    if (folder === undefined) throw new AppRefusal('appNoFolder');
    makeFolder(folder);
    acceptedFile(folder).write(accepted);
    this.#account.accepted = new Map(accepted.map((each) => [each.match, each]));
  }

  async #blobs(): Promise<SsbBlobs | undefined> {
    return blobsOf((await this.#options.peer.connect()).handle);
  }

  #upkeepIn(delayMs: number): void {
    clearTimeout(this.#timer);
    if (this.#isClosed) return;
    this.#timer = setTimeout(() => {
      this.#upkeepIn(UPKEEP_MS);
      this.#upkeep().catch(() => this.#upkeepIn(RETRY_MS));
    }, delayMs).unref();
  }

  async #upkeep(): Promise<void> {
    const { apps, offers, isWanted, warn } = this.#options;
    const wanted = this.#without(({ match }) => !isWanted(match));
    const offered = offers().filter(({ game }) => apps.find(game));
    if (wanted.length + offered.length === 0) return;
    const blobs = await this.#blobs();
    for (const accepted of wanted) {
      if (blobs) void this.#fetch(blobs, accepted);
      else this.#report(accepted, 'noBlobs');
    }
    for (const offer of offered)
      if (blobs)
        await this.#offerAgain(blobs, offer).catch(({ message }: Error) =>
          warn(`The game ${offer.game} cannot be offered to friends just now: ${message}`),
        );
  }

  async #offerAgain(blobs: SsbBlobs, { game, blob, key, isAwaited }: Offer): Promise<void> {
    if ((await sizeOfBlob(blobs, blob)) === undefined)
      await addBlob(blobs, encryptApp(game, await this.#options.apps.read(game), key));
    if (!isAwaited || this.#pushed.has(blob)) return;
    await pushBlob(blobs, blob);
    this.#pushed.add(blob);
  }

  /** Each upkeep asks again, which also makes up for a download that failed. All those calls are answered together. */
  async #fetch(blobs: SsbBlobs, accepted: Accepted): Promise<void> {
    const { match, game, name, size, blob, key } = accepted;
    const progress = this.progressOf(match);
    if (progress?.startsWith('app')) return;
    if (progress === 'noBlobs') this.#report(accepted, 'waiting');
    // The peer has gone, and `resume` follows its return.
    if ((await wantBlob(blobs, blob).catch(() => false)) === false) return;
    if (this.#isClosed || this.#taking.has(match) || !this.#account.accepted.has(match)) return;
    this.#taking.add(match);
    try {
      const stored = await sizeOfBlob(blobs, blob);
      if (stored !== undefined && stored !== size + BLOB_OVERHEAD) throw new AppRefusal('appNotNamed');
      const file = decryptApp(game, await readBlob(blobs, blob), key);
      if (this.#account.accepted.has(match)) await this.#options.apps.add(file, { id: game, fileName: name });
    } catch (error) {
      if (error instanceof AppRefusal) return this.#report(accepted, error.fault);
      this.#report(accepted, isNoSpace(error) ? 'diskFull' : 'waiting');
      this.#upkeepIn(RETRY_MS);
    } finally {
      this.#taking.delete(match);
    }
  }

  #report({ match }: Accepted, progress: Progress): void {
    if (this.progressOf(match) === progress) return;
    this.#account.progress.set(match, progress);
    this.#options.onProgress(match);
  }
}

function acceptedFile(folder: string): JsonFile<Accepted[]> {
  return jsonFile(join(folder, 'accepted.json'), 1, v.array(Accepted));
}
