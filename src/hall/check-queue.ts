import type { Score } from './score.ts';

interface Backlog {
  scores: Score[];
  /** Best last. Sorting waits for a take, so that a flood costs little to add. */
  isSorted: boolean;
  /** Checks that this author has had since their backlog was last empty. */
  turns: number;
  falsehoods: number;
}

/**
 * The order in which other peers' replays are checked: every author's best score, best first, before
 * anybody's second. An author with a false replay waits for all who have fewer.
 */
export class CheckQueue {
  readonly #authors = new Map<string, Backlog>();

  add(score: Score): void {
    const backlog = this.#backlogOf(score.author);
    if (backlog.scores.length === 0) backlog.turns = 0;
    backlog.scores.push(score);
    backlog.isSorted = false;
  }

  noteFalse(author: string): void {
    this.#backlogOf(author).falsehoods++;
  }

  take(): Score | undefined {
    let first: Backlog | undefined;
    for (const backlog of this.#authors.values()) {
      if (!backlog.isSorted) backlog.scores.sort((a, b) => a.score - b.score);
      backlog.isSorted = true;
      if (backlog.scores.length > 0 && (!first || compare(backlog, first) < 0)) first = backlog;
    }
    if (first) first.turns++;
    return first?.scores.pop();
  }

  #backlogOf(author: string): Backlog {
    const backlog = this.#authors.get(author) ?? { scores: [], isSorted: true, turns: 0, falsehoods: 0 };
    this.#authors.set(author, backlog);
    return backlog;
  }
}

function compare(a: Backlog, b: Backlog): number {
  const best = ({ scores }: Backlog): number => scores.at(-1)?.score ?? 0;
  return a.falsehoods - b.falsehoods || a.turns - b.turns || best(b) - best(a);
}
