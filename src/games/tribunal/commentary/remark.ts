import { type Key, words } from '../../../generated/words/tribunal-commentary.ts';
import type { Language } from '../../kit/languages.ts';
import { createRandom } from '../../kit/random.ts';
import { translator } from '../../kit/words.ts';
import { categoryName } from '../cases/texts.ts';
import type { View } from '../rules/view.ts';
import { type Summary, summarize } from './summary.ts';
import { endTopic, openingTopics, type Topic, verdictTopics } from './topics.ts';

/** A line in no language yet, so that each phone can say it in its own. Plain JSON. */
export interface Remark {
  key: Key;
  values: { name: string; other: string; names: string[]; count: number; category: string };
}

type Choice = Topic & { key: Key };

/** What the built-in commentator says to this view, or null while it keeps quiet. */
export function builtInComment(view: View, language: Language): string | null {
  const summary = summarize(view);
  return summary && remarkText(remarkOn(summary), language);
}

/**
 * The built-in commentator. It keeps no state: it goes through the game again to learn which lines
 * it has used, so a reload or another device arrives at the same one.
 */
export function remarkOn(summary: Summary): Remark {
  const { key, name, other, names = [], count = 0, category = '' } = choose(summary);
  const aliasOf = (seat = -1): string => summary.players[seat]?.alias ?? '';
  return {
    key,
    values: { name: aliasOf(name), other: aliasOf(other), names: names.map(aliasOf), count, category },
  };
}

export function remarkText({ key, values }: Remark, language: Language): string {
  const t = translator(words, language);
  return t(key, { ...values, category: categoryName(values.category, t.language) });
}

function choose({ moment, round, rounds, caseId, players, hearings }: Summary): Choice {
  const random = createRandom('commentary', moment, hearings[0]?.caseId ?? caseId ?? '');
  const used = new Set<Key>();
  const unused = ({ topic }: Topic): Key[] => linesOf(topic).filter((key) => !used.has(key));

  const take = (topics: Topic[], roundsLeft: number): Choice => {
    const fallback = topics.at(-1) as Topic;
    const canSpare = unused(fallback).length >= roundsLeft;
    const fresh = topics.find(
      (topic) => unused(topic).length > 0 && !(topic.routine && canSpare && random.chance(60)),
    );
    // Only the running count of dropped cases is ever said again, each time with a new number.
    const key = random.pick(fresh ? unused(fresh) : linesOf(fallback.topic));
    used.add(key);
    return { ...(fresh ?? fallback), key };
  };

  if (moment === 'end') {
    const scores = players.map(({ score }) => score);
    return take([endTopic(hearings, scores)], 1);
  }
  const choices = Array.from({ length: round }, (_, index) =>
    take(
      moment === 'opening'
        ? openingTopics(hearings.slice(0, index), rounds)
        : verdictTopics(hearings.slice(0, index + 1)),
      rounds - index,
    ),
  );
  return choices.at(-1) as Choice;
}

function linesOf(topic: string): Key[] {
  return words.keys.filter((key) => key.replace(/\.\d+$/, '') === `line.${topic}`);
}
