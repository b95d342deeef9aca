import type { Message } from '../ssb/message.ts';
import type { People } from '../ssb/people.ts';
import { type BoardFilter, compareScores, matchesFilter, Ranking } from './boards.ts';
import type { ReplayResults } from './replay-results.ts';
import { parseScore, type Score, type ScoringGames, type Submission } from './score.ts';

export type VerificationStatus = 'verified' | 'unverified' | 'unchecked' | 'false';

interface GameScores {
  byAuthor: Map<string, Score[]>;
  /** The boards that have been asked for, by their filter. Each is kept up to date from then on. */
  rankings: Map<string, Ranking>;
}

const MAX_RANKINGS = 50;

/** The scores that the log holds, in memory. Messages may come in any order, and more than once. */
export class ScoreIndex {
  readonly #people: People;
  readonly #rules: ScoringGames;
  readonly #results: ReplayResults;
  readonly #games = new Map<string, GameScores>();
  readonly #byKey = new Map<string, Score>();
  readonly #byReplay = new Map<string, Score[]>();
  readonly #withdrawn = new Set<Score>();
  /** For each withdrawn score and its copies, the place of the last tombstone in their author's feed. */
  readonly #withdrawnUpTo = new Map<string, number>();
  /** The places of tombstones whose target has not been seen, in two generations. Most are not about scores at all. */
  #unmatchedTombstones = { young: new Map<string, number>(), old: new Map<string, number>() };
  /** The time for which the rankings hold. */
  #now = Date.now();
  /** Scores dated after `#now`, which may change places once their date has come. */
  #postdated: Score[] = [];

  constructor(people: People, rules: ScoringGames, results: ReplayResults) {
    this.#people = people;
    this.#rules = rules;
    this.#results = results;
    people.onRelationChange((id) => this.#updateAuthor(id));
  }

  /** Takes a `gameScore` message. Gives its score, if that counts and is new. */
  addScore(message: Message<Submission>): Score | null {
    const score = this.#byKey.has(message.key) ? null : parseScore(message, this.#rules);
    if (!score) return null;
    const game = this.#games.get(score.game) ?? this.#addGame(score.game);
    this.#byKey.set(score.key, score);
    append(game.byAuthor, score.author, score);
    if (score.replayDigest) append(this.#byReplay, score.replayDigest, score);
    if (this.#isPostdated(score)) this.#postdated.push(score);
    const { young, old } = this.#unmatchedTombstones;
    const tombstone = `${score.author} ${score.key}`;
    const withdrawnAt = young.get(tombstone) ?? old.get(tombstone);
    if (withdrawnAt !== undefined) this.#withdraw(score, withdrawnAt);
    if (score.sequence < (this.#withdrawnUpTo.get(copyKeyOf(score)) ?? 0)) this.#withdrawn.add(score);
    this.#update(score);
    return score;
  }

  /** Takes a `tombstone` message, which withdraws a score of the same author. */
  addTombstone({ author, sequence, content: { target }, isPrivate }: Message<{ target: string }>): void {
    if (isPrivate) return;
    const score = this.#byKey.get(target);
    const { young, old } = this.#unmatchedTombstones;
    const name = `${author} ${target}`;
    if (!score) young.set(name, Math.max(sequence, young.get(name) ?? old.get(name) ?? 0));
    else if (score.author === author) this.#withdraw(score, sequence);
  }

  /** Call now and then while caught up. A score precedes its tombstone in a feed, so it cannot be far behind. */
  sweepTombstones(): void {
    this.#unmatchedTombstones = { young: new Map(), old: this.#unmatchedTombstones.young };
  }

  /** Call when a replay's result has come in. */
  updateReplay(digest: string): void {
    for (const score of this.#byReplay.get(digest) ?? []) this.#update(score);
  }

  /** Each author's best score among those that pass the filter, best first. */
  board(game: string, filter: BoardFilter = {}, now: number = Date.now()): readonly Score[] {
    this.#setTime(now);
    return this.#rankingFor(game, filter)?.scores ?? [];
  }

  /** This user's index on a board that has just been asked for, or -1. */
  ownPlace(game: string, filter: BoardFilter = {}): number {
    return this.#rankingFor(game, filter)?.placeOf(this.#people.me ?? '') ?? -1;
  }

  /** This user's own scores in a game, oldest first. */
  ownScores(game: string): Score[] {
    return this.scoresOf(game, this.#people.me ?? '');
  }

  /** The scores in a game that this user has withdrawn, in the order of their withdrawal. */
  ownWithdrawn(game: string): Score[] {
    return [...this.#withdrawn].filter((score) => score.game === game && score.author === this.#people.me);
  }

  /** Oldest first. */
  scoresOf(game: string, author: string): Score[] {
    const scores = this.#games.get(game)?.byAuthor.get(author) ?? [];
    return scores.filter((score) => this.isListed(score)).sort((a, b) => a.sequence - b.sequence);
  }

  /** The last of an author's scores to have been read. */
  latestOf(game: string, author: string): Score | undefined {
    return this.#games
      .get(game)
      ?.byAuthor.get(author)
      ?.findLast((score) => this.isListed(score));
  }

  /** The score with this message key, unless it is left out of the hall. */
  find(key: string): Score | undefined {
    const score = this.#byKey.get(key);
    return score && this.isListed(score) ? score : undefined;
  }

  isWithdrawn(key: string): boolean {
    const score = this.#byKey.get(key);
    return score !== undefined && this.#withdrawn.has(score);
  }

  isListed(score: Score): boolean {
    return (
      !this.#withdrawn.has(score) &&
      this.#people.relationTo(score.author) !== 'blocking' &&
      this.verificationOf(score) !== 'false'
    );
  }

  verificationOf({ replayDigest, score }: Score): VerificationStatus {
    if (replayDigest === null) return 'unverified';
    const result = this.#results.get(replayDigest);
    if (result === undefined) return 'unchecked';
    if (result === 'unknownVersion') return 'unverified';
    return result === score ? 'verified' : 'false';
  }

  /** Whether another author has published the very same replay. */
  sharesReplay({ replayDigest, author }: Score): boolean {
    const copies = this.#byReplay.get(replayDigest ?? '') ?? [];
    return copies.some((copy) => copy.author !== author && this.isListed(copy));
  }

  #addGame(id: string): GameScores {
    const game: GameScores = { byAuthor: new Map(), rankings: new Map() };
    this.#games.set(id, game);
    // The all-time board fills as the log is read, so that the first page need not rank everything.
    this.#rankingFor(id, {});
    return game;
  }

  #rankingFor(game: string, filter: BoardFilter): Ranking | undefined {
    const scores = this.#games.get(game);
    if (!scores) return undefined;
    const name = JSON.stringify(filter);
    const ranking = scores.rankings.get(name) ?? this.#rank(scores, filter);
    // A Map keeps its order, so the board that was asked for longest ago is the first, and makes room.
    scores.rankings.delete(name);
    scores.rankings.set(name, ranking);
    for (const oldest of [...scores.rankings.keys()].slice(0, -MAX_RANKINGS)) scores.rankings.delete(oldest);
    return ranking;
  }

  #rank({ byAuthor }: GameScores, filter: BoardFilter): Ranking {
    const ranking = new Ranking({
      counts: (score) =>
        matchesFilter(filter, score, this.#people, this.#now) &&
        this.isListed(score) &&
        (!filter.verifiedOnly || this.verificationOf(score) === 'verified'),
      compare: (a, b) => compareScores(a, b, this.#now),
      scoresOf: (author) => byAuthor.get(author) ?? [],
    });
    for (const author of byAuthor.keys()) ranking.updateAuthor(author);
    return ranking;
  }

  /** Takes out a score, and each copy of it that comes before the tombstone in the feed. */
  #withdraw(target: Score, tombstoneSequence: number): void {
    const copyKey = copyKeyOf(target);
    this.#withdrawnUpTo.set(copyKey, Math.max(tombstoneSequence, this.#withdrawnUpTo.get(copyKey) ?? 0));
    for (const score of this.#games.get(target.game)?.byAuthor.get(target.author) ?? []) {
      const isCopy = score.score === target.score && score.replayDigest === target.replayDigest;
      if (score !== target && !(isCopy && score.sequence < tombstoneSequence)) continue;
      this.#withdrawn.add(score);
      this.#update(score);
    }
  }

  #update(score: Score): void {
    for (const ranking of this.#games.get(score.game)?.rankings.values() ?? []) ranking.update(score);
  }

  #updateAuthor(author: string): void {
    for (const { rankings } of this.#games.values())
      for (const ranking of rankings.values()) ranking.updateAuthor(author);
  }

  #isPostdated({ claimed }: Score): boolean {
    return claimed > this.#now && Number.isFinite(claimed);
  }

  #setTime(now: number): void {
    const wasSetBack = now < this.#now;
    this.#now = now;
    const candidates = wasSetBack ? [...this.#byKey.values()] : this.#postdated;
    this.#postdated = candidates.filter((score) => this.#isPostdated(score));
    const affected = wasSetBack ? this.#postdated : candidates.filter((score) => !this.#isPostdated(score));
    for (const author of new Set(affected.map((score) => score.author))) this.#updateAuthor(author);
  }
}

/** Equal for the copies of a score. */
function copyKeyOf({ author, game, score, replayDigest }: Score): string {
  return `${author} ${game} ${score} ${replayDigest}`;
}

function append(lists: Map<string, Score[]>, name: string, score: Score): void {
  const list = lists.get(name);
  if (list) list.push(score);
  else lists.set(name, [score]);
}
