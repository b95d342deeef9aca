import type { Score } from './score.ts';

/** Each author's best score, best first. Peers that hold the same messages get the same order. */
export function rank(scores: Iterable<Score>, now: number): Score[] {
  // A date that is impossible or still to come loses a tie.
  const tieTime = ({ claimed }: Score): number => (claimed <= now ? claimed : Number.MAX_VALUE);
  const compare = (a: Score, b: Score): number =>
    b.score - a.score || tieTime(a) - tieTime(b) || compareIds(a.author, b.author) || a.sequence - b.sequence;

  const best = new Map<string, Score>();
  for (const score of scores) {
    const rival = best.get(score.author);
    if (!rival || compare(score, rival) < 0) best.set(score.author, score);
  }
  return [...best.values()].sort(compare);
}

function compareIds(a: string, b: string): number {
  return Number(a > b) - Number(a < b);
}
