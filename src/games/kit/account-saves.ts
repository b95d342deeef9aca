// The account's saves, for a page that the module served with them. They are read and written at once, like
// `localStorage` and by the same keys, and each change is then sent until the module has it.
import { kitText } from './context.ts';
import { showNotice } from './notices.tsx';
import { randomId } from './random-id.ts';
import { namesUnder, SavesJournal } from './saves-journal.ts';
import { askWhichSave } from './saves-question.tsx';
import {
  hasArrived,
  isTooLarge,
  type KeptSave,
  MAX_SAVE_MEGABYTES,
  mayReplace,
  NEVER_SAVED,
  revisionAfter,
  runOf,
  SAVES_ELEMENT,
  type SaveChange,
  type SaveFault,
  type SavesSetup,
  scopeOf,
} from './saves-wire.ts';

/** The screen is drawn first, and changes that come together cost one write. */
const SEND_MS = 100;
const RETRY_MS = 1500;
const REQUEST_MS = 30_000;

/** Makes one text of two that differ, or gives null. `base` is what both came from, if that is known. */
export type Join = (mine: string, theirs: string, base: string | null) => string | null;

/** The account has changed under this run of unsent changes. */
interface Clash {
  run: string;
  base: string | null;
  kept: KeptSave;
  isAsked?: boolean;
}

export class SaveTooLarge extends Error {}

export function showSaveFault(fault: SaveFault): void {
  showNotice(kitText(fault, { most: MAX_SAVE_MEGABYTES }));
}

/** Null where the page keeps its saves in the browser. `prefix` is what the game's keys start with. */
export function openAccountSaves(game: string, prefix: string): AccountSaves | null {
  const given = document.getElementById(SAVES_ELEMENT)?.textContent;
  if (!given) return null;
  const setup: SavesSetup = JSON.parse(given);
  if (setup.isDamaged) showNotice(kitText('saveDamaged'));
  if (setup.account !== null) return new AccountSaves(game, prefix, setup.account, setup);
  showNotice(kitText('saveUnread'));
  return null;
}

export class AccountSaves {
  readonly #prefix: string;
  readonly #address: string;
  readonly #scopes: string[];
  readonly #journal: SavesJournal;
  /** What this page last knew the account to have. */
  readonly #copies: Map<string, KeptSave>;
  /** The run or revision that last made a copy look out of date, so that it costs one request. */
  readonly #checked = new Map<string, string>();
  readonly #ownRuns = new Set<string>();
  readonly #toSend = new Set<string>();
  /** Has each save that the game has opened. Null for one that cannot be joined. */
  readonly #joins = new Map<string, Join | null>();
  readonly #clashes = new Map<string, Clash>();
  /** Saves from before the account that found no room in the journal, and so are still under their old keys. */
  readonly #unmoved = new Set<string>();
  #isSending = false;
  #isAsking = false;
  /** The player chose the account's saves, and what this page shows until it has reloaded must not replace them. */
  #hasYielded = false;

  constructor(game: string, prefix: string, account: string, { scopes, saves }: SavesSetup) {
    this.#prefix = prefix;
    this.#address = `/games/${game}/saves?${new URLSearchParams({ self: account })}`;
    this.#scopes = scopes;
    this.#copies = new Map(saves);
    this.#journal = new SavesJournal(account, game);
    for (const name of this.#journal.unsentNames()) {
      const [change, copy] = [this.#journal.unsent(name), this.#copyOf(name)];
      if (change && copy && hasArrived(change, copy)) this.#settle(name, copy.revision);
      else this.#queue(name);
    }
    for (const name of namesUnder(prefix)) this.#adopt(name);
    addEventListener('pagehide', () => {
      // A browser refuses a large one, which then waits in the journal for the next visit.
      for (const name of this.#toSend) this.#send(name, { keepalive: true }).catch(() => {});
    });
  }

  /** A clash waits for this, since only the save's format tells whether the player must be asked. */
  setJoin(key: string, join: Join | null): void {
    const name = key.slice(this.#prefix.length);
    this.#joins.set(name, join);
    if (this.#clashes.has(name)) this.#resolve(name);
  }

  getItem(key: string): string | null {
    const name = key.slice(this.#prefix.length);
    this.#refresh(name);
    return (this.#journal.unsent(name) ?? this.#copyOf(name) ?? NEVER_SAVED).text;
  }

  setItem(key: string, text: string | null): void {
    if (text !== null && isTooLarge(text)) throw new SaveTooLarge();
    if (this.#hasYielded || text === this.getItem(key)) return;
    const name = key.slice(this.#prefix.length);
    const unsent = this.#journal.unsent(name);
    const { revision: base, text: baseText } = this.#copyOf(name) ?? NEVER_SAVED;
    if (unsent) {
      this.#keep(name, { base: unsent.base, revision: revisionAfter(unsent.revision), text });
      return;
    }
    if (this.#ownRuns.has(runOf(base))) this.#keep(name, { base, revision: revisionAfter(base), text });
    else this.#startRun(name, base, text);
    this.#keepBase(name, baseText);
  }

  removeItem(key: string): void {
    this.setItem(key, null);
  }

  /** Takes a save that the browser kept for no account. From here on it is this one's, sent or not. */
  #adopt(name: string): void {
    const key = this.#prefix + name;
    const text = localStorage.getItem(key);
    if (text === null || this.#journal.unsent(name)) return;
    // There may be no room for it twice.
    localStorage.removeItem(key);
    if (this.#startRun(name, '', text)) return;
    this.#unmoved.add(name);
    localStorage.setItem(key, text);
  }

  #startRun(name: string, base: string, text: string | null): boolean {
    const run = randomId();
    this.#ownRuns.add(run);
    return this.#keep(name, { base, revision: `${run}-1`, text });
  }

  #keep(name: string, change: SaveChange): boolean {
    this.#queue(name);
    return this.#journal.keep(name, change);
  }

  /** Notes what the unsent change was made from. Only a join needs that. */
  #keepBase(name: string, text: string | null): void {
    const change = this.#joins.get(name) && this.#journal.unsent(name);
    if (change) this.#journal.keepBase(name, runOf(change.revision), text);
  }

  #settle(name: string, revision: string): void {
    this.#journal.settle(name, revision);
    if (this.#unmoved.delete(name)) localStorage.removeItem(this.#prefix + name);
  }

  #copyOf(name: string): KeptSave | undefined {
    return this.#copies.get(name) ?? (this.#scopes.includes(scopeOf(name)) ? NEVER_SAVED : undefined);
  }

  /** Asks the module for a save that the page was not given, or that the journal knows better than the page. */
  #refresh(name: string): void {
    const [change, copy] = [this.#journal.unsent(name), this.#copyOf(name)];
    const clue = change ? runOf(change.revision) : this.#journal.sentRevision(name);
    const agrees = copy && (change ? mayReplace(change, copy) : clue === '' || clue === copy.revision);
    if (agrees || this.#checked.get(name) === clue) return;
    this.#checked.set(name, clue);
    let kept: KeptSave;
    try {
      // Synchronous, because `load` is.
      const request = new XMLHttpRequest();
      request.open('GET', `${this.#address}&${new URLSearchParams({ name })}`, false);
      request.send();
      if (request.status !== 200) throw new Error(request.statusText);
      kept = JSON.parse(request.responseText);
    } catch {
      if (!copy && !change) showNotice(kitText('saveUnread'));
      return;
    }
    this.#learn(name, kept);
  }

  /** Takes the module's word for what the account has. */
  #learn(name: string, kept: KeptSave): void {
    const [change, before] = [this.#journal.unsent(name), this.#copyOf(name)];
    this.#copies.set(name, kept);
    if (!change) return;
    if (hasArrived(change, kept) || change.text === kept.text) this.#settle(name, kept.revision);
    else if (!mayReplace(change, kept)) {
      const run = runOf(change.revision);
      const tried = this.#journal.unanswered(name, run);
      const copy = before && change.base !== '' && mayReplace(change, before) ? before : undefined;
      const known = tried && hasArrived(tried, kept) ? tried : copy;
      const base = known ? known.text : this.#journal.base(name, run);
      if (!this.#clashOf(name)) this.#clashes.set(name, { run, base, kept });
      this.#resolve(name);
    }
  }

  /** Another tab may have ended it. */
  #clashOf(name: string): (Clash & { text: string | null }) | undefined {
    const clash = this.#clashes.get(name);
    const change = clash && this.#journal.unsent(name);
    if (clash && change && runOf(change.revision) === clash.run) return { ...clash, text: change.text };
    this.#clashes.delete(name);
    return undefined;
  }

  #resolve(name: string): void {
    const [clash, join] = [this.#clashOf(name), this.#joins.get(name)];
    if (!clash || join === undefined) return;
    const { text, kept, base } = clash;
    const joined = join && text !== null && kept.text !== null ? join(text, kept.text, base) : null;
    if (joined === null) this.#queue(name);
    else this.#replaceKept(name, kept, joined);
  }

  #replaceKept(name: string, kept: KeptSave, text: string | null): void {
    this.#startRun(name, kept.revision, text);
    this.#keepBase(name, kept.text);
  }

  /** One question for every save that cannot be joined, so that those which belong together stay together. */
  async #ask(): Promise<void> {
    const open = [...this.#clashes].filter(
      ([name, { isAsked }]) => !isAsked && this.#joins.has(name) && this.#clashOf(name),
    );
    if (this.#isAsking || open.length === 0) return;
    for (const [, clash] of open) clash.isAsked = true;
    this.#isAsking = true;
    const choice = await askWhichSave(Math.max(...open.map(([, { kept }]) => kept.time)));
    this.#isAsking = false;
    for (const [name] of open) {
      const clash = this.#clashOf(name);
      if (clash && choice === 'here') this.#replaceKept(name, clash.kept, clash.text);
      if (clash && choice === 'other') this.#settle(name, clash.kept.revision);
    }
    if (choice !== 'other') return this.#ask();
    this.#hasYielded = true;
    location.reload();
  }

  #queue(name: string): void {
    this.#toSend.add(name);
    if (this.#isSending) return;
    this.#isSending = true;
    setTimeout(() => this.#sendAll(), SEND_MS);
  }

  async #sendAll(): Promise<void> {
    let pause = SEND_MS;
    for (const name of [...this.#toSend]) {
      const isAnswered = await this.#send(name, { signal: AbortSignal.timeout(REQUEST_MS) }).catch(
        () => null,
      );
      if (!isAnswered) pause = RETRY_MS;
      // One save that is refused holds up no other, but a module that is away need not be asked again.
      if (isAnswered === null) break;
    }
    if (pause === RETRY_MS && !this.#journal.isAllStored) showNotice(kitText('saveOnlyOnPage'));
    this.#isSending = this.#toSend.size > 0;
    if (this.#isSending) setTimeout(() => this.#sendAll(), pause);
    void this.#ask();
  }

  /** A join must know which of a run's changes arrived last, so each is sent until it is answered. */
  #firstUnanswered(name: string, latest: SaveChange): SaveChange {
    if (!this.#joins.get(name)) return latest;
    const tried = this.#journal.unanswered(name, runOf(latest.revision));
    if (!tried) this.#journal.keepUnanswered(name, latest);
    return tried ?? latest;
  }

  /** False if the module refused it for now. Rejects if the module is away. */
  async #send(name: string, options: RequestInit): Promise<boolean> {
    const unsent = this.#journal.unsent(name);
    if (!unsent || this.#clashOf(name)) {
      this.#toSend.delete(name);
      return true;
    }
    const first = this.#firstUnanswered(name, unsent);
    // A page that is closing has only this one request.
    const change = options.keepalive ? unsent : first;
    const body = JSON.stringify({ name, ...change });
    const response = await fetch(this.#address, { ...options, method: 'POST', body, redirect: 'error' });
    const answer: { time?: number; kept?: KeptSave; reason?: SaveFault } = await response.json();
    const latest = this.#journal.unsent(name)?.revision ?? '';
    const isSameRun = runOf(latest) === runOf(change.revision);
    if (answer.reason) showSaveFault(answer.reason);
    if (answer.kept) {
      if (isSameRun) this.#learn(name, answer.kept);
      this.#journal.dropUnanswered(name);
    } else if (answer.time) {
      const { revision, text } = change;
      if (isSameRun && this.#copyOf(name))
        this.#copies.set(name, { revision, earlier: [], time: answer.time, text });
      if (latest === revision) this.#settle(name, revision);
      else if (isSameRun) this.#keepBase(name, text);
    } else if (answer.reason === 'saveTooLarge') this.#toSend.delete(name);
    else return false;
    if (!this.#journal.unsent(name) || this.#clashOf(name)) this.#toSend.delete(name);
    return true;
  }
}
