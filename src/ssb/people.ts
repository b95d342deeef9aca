import * as v from 'valibot';
import { extra, type Message, onOneLine } from './message.ts';

export const About = v.object({
  about: v.string(),
  name: extra(v.string()),
  publicWebHosting: extra(v.boolean()),
});

export const Contact = v.object({
  contact: v.string(),
  following: extra(v.boolean()),
  blocking: extra(v.boolean()),
});
type Contact = v.InferOutput<typeof Contact>;

interface Latest<Value> {
  sequence: number;
  value: Value;
}

export type Relation = 'following' | 'blocking' | 'none';

export const MAX_NAME_LENGTH = 64;

/** Authors' names, whom this user follows and blocks, and whom others follow. The latest message of a feed decides. */
export class People {
  /** The user's feed. */
  readonly me: string | null;
  readonly #authors = new Set<string>();
  readonly #listeners: ((id: string) => void)[] = [];
  readonly #names = new Map<string, Latest<string>>();
  /** How many authors have each name, by the way that it looks. */
  readonly #nameCounts = new Map<string, number>();
  readonly #publicConsent = new Map<string, Latest<boolean>>();
  readonly #relations = new Map<string, Latest<Relation>>();
  readonly #unblockedRelations = new Map<string, Latest<Relation>>();
  /** For each other author and each of their contacts, the latest message's sequence: negative unless it follows. */
  readonly #follows = new Map<string, Map<string, number>>();
  /** One copy of each id that `#follows` holds, since most are followed many times. */
  readonly #ids = new Map<string, string>();
  /** Other authors' blocks, each as the two ids. */
  readonly #blocks = new Set<string>();

  constructor(me: string | null) {
    this.me = me;
  }

  /** Everyone of whom a message has been read. */
  get authors(): ReadonlySet<string> {
    return this.#authors;
  }

  /** Calls back with each person whom the user starts or stops following or blocking. */
  onRelationChange(listener: (id: string) => void): void {
    this.#listeners.push(listener);
  }

  addAuthor(id: string): void {
    this.#authors.add(id);
  }

  addAbout({ author, sequence, content, isPrivate }: Message<v.InferOutput<typeof About>>): void {
    const { about, name, publicWebHosting } = content;
    if (about !== author || isPrivate) return;
    if (name !== undefined) this.#setName(author, sequence, tidyName(name));
    if (publicWebHosting !== undefined) keepLatest(this.#publicConsent, author, sequence, publicWebHosting);
  }

  addContact({ author, sequence, content, isPrivate }: Message<Contact>): void {
    if (author !== this.me) {
      if (!isPrivate) this.#addOthersContact(author, sequence, content);
      return;
    }
    const { contact, following, blocking } = content;
    const relation = blocking ? 'blocking' : following ? 'following' : 'none';
    if (relation !== 'blocking') keepLatest(this.#unblockedRelations, contact, sequence, relation);
    if (contact !== author && keepLatest(this.#relations, contact, sequence, relation))
      for (const listener of this.#listeners) listener(contact);
  }

  nameOf(id: string): string | undefined {
    return this.#names.get(id)?.value || undefined;
  }

  /** Whether this author's name could be taken for another author's name or id. */
  hasAmbiguousName(id: string): boolean {
    const look = lookOf(this.nameOf(id) ?? '');
    return look !== '' && (look.startsWith('@') || (this.#nameCounts.get(look) ?? 0) > 1);
  }

  /** Whether the author agreed to be named on the open web. */
  allowsPublic(id: string): boolean {
    return this.#publicConsent.get(id)?.value ?? false;
  }

  relationTo(id: string): Relation {
    return this.#relations.get(id)?.value ?? 'none';
  }

  /** What the relation was before a block, and so what lifting the block goes back to. */
  relationBeforeBlock(id: string): Relation {
    return this.#unblockedRelations.get(id)?.value ?? 'none';
  }

  withRelation(relation: Relation): string[] {
    return [...this.#relations.keys()].filter((id) => this.relationTo(id) === relation);
  }

  /** A peer copies the feeds that it follows, and those that they follow. This judges by the follows that are known here. */
  hears(listener: string, speaker: string): boolean {
    const contacts = (listener === this.me ? this.#relations : this.#follows.get(listener))?.keys() ?? [];
    const relays = (id: string): boolean => this.isFollowing(listener, id) && this.isFollowing(id, speaker);
    return this.isFollowing(listener, speaker) || [...contacts].some(relays);
  }

  /** Of other people's blocks, only the public ones are known. */
  isBlocking(blocker: string, id: string): boolean {
    return blocker === this.me ? this.relationTo(id) === 'blocking' : this.#blocks.has(`${blocker} ${id}`);
  }

  /** The people whom the user follows, and who follow this one. */
  friendsWhoFollow(id: string): string[] {
    return this.withRelation('following').filter((friend) => this.isFollowing(friend, id));
  }

  isFollowing(follower: string, id: string): boolean {
    return follower === this.me
      ? this.relationTo(id) === 'following'
      : (this.#follows.get(follower)?.get(id) ?? 0) > 0;
  }

  #addOthersContact(author: string, sequence: number, { contact, following, blocking }: Contact): void {
    const contacts = this.#follows.get(author) ?? new Map<string, number>();
    if (Math.abs(contacts.get(contact) ?? 0) > sequence) return;
    const id = this.#ids.get(contact) ?? contact;
    this.#ids.set(id, id);
    this.#follows.set(author, contacts.set(id, following && !blocking ? sequence : -sequence));
    if (blocking) this.#blocks.add(`${author} ${id}`);
    else this.#blocks.delete(`${author} ${id}`);
  }

  #setName(author: string, sequence: number, name: string): void {
    const [before, after] = [lookOf(this.nameOf(author) ?? ''), lookOf(name)];
    // A name that cannot be seen is no name.
    if (!keepLatest(this.#names, author, sequence, after === '' ? '' : name)) return;
    this.#nameCounts.set(before, (this.#nameCounts.get(before) ?? 0) - 1);
    this.#nameCounts.set(after, (this.#nameCounts.get(after) ?? 0) + 1);
  }
}

/** False when a later message has already set the value. */
function keepLatest<Value>(
  all: Map<string, Latest<Value>>,
  id: string,
  sequence: number,
  value: Value,
): boolean {
  if ((all.get(id)?.sequence ?? 0) >= sequence) return false;
  all.set(id, { sequence, value });
  return true;
}

function tidyName(name: string): string {
  return [...onOneLine(name)].slice(0, MAX_NAME_LENGTH).join('');
}

/** Equal for names that differ only by case, accents, width, spaces or invisible characters. */
function lookOf(name: string): string {
  return name
    .normalize('NFKD')
    .replace(/[\p{Default_Ignorable_Code_Point}\p{Mn}\s\u2800]/gu, '')
    .toLowerCase();
}
