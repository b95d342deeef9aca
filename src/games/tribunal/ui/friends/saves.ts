// What is saved for a member: their progress in one trial, and the cases that they typed for one that gave way.

import { useMemo, useState } from 'preact/hooks';
import * as v from 'valibot';
import { deriveSeed } from '../../../kit/random.ts';
import { openSave, type Save } from '../../../kit/saves.ts';
import { MODES } from '../../rules/cases.ts';
import { type WrittenCase, WrittenCaseSchema } from '../../rules/lines.ts';
import { wholeNumber } from '../../rules/settings.ts';
import { AnswerSchema, MAX_CASES, MIN_CASES } from '../../trial/moves.ts';
import type { CaseView } from '../../trial/view.ts';

const ProgressSchema = v.object({
  /** The creator's choices, until they open the trial. */
  mode: v.picklist(MODES),
  caseCount: wholeNumber(MIN_CASES, MAX_CASES),
  ownCases: v.array(WrittenCaseSchema),
  drawsOnPacks: v.boolean(),
  /** False if the member began this trial under the promise that evidence which is not read stays unseen. */
  showsUnread: v.boolean(),
  /** The answers that are not sent yet, each under the question that it answers. */
  answers: v.record(v.string(), AnswerSchema),
  /** The question on the screen. Null for the list of cases. */
  question: v.nullable(v.string()),
  /** How far the member has watched the show of these verdicts. */
  show: v.nullable(v.object({ verdicts: v.number(), scene: wholeNumber(0) })),
});

export type Progress = v.InferOutput<typeof ProgressSchema>;

const NO_PROGRESS: Progress = {
  mode: 'normal',
  caseCount: 5,
  ownCases: [],
  drawsOnPacks: false,
  showsUnread: true,
  answers: {},
  question: null,
  show: null,
};

function progressSave(matchId: string): Save<Progress> {
  return openSave({
    name: `match.${matchId}`,
    version: 2,
    schema: ProgressSchema,
    migrate: (data) => ({ ...(data as object), drawsOnPacks: false, showsUnread: false }),
  });
}

export function useProgress(matchId: string): [Progress, (change: Partial<Progress>) => void] {
  const [save] = useState(() => progressSave(matchId));
  const [progress, setProgress] = useState(() => save.load() ?? NO_PROGRESS);
  const update = (change: Partial<Progress>): void => {
    const updated = { ...(save.load() ?? progress), ...change };
    save.store(updated);
    setProgress(updated);
  };
  return [progress, update];
}

/**
 * The cases that the member typed for a rematch which gave way to another. They are kept for this group until a trial
 * deals them.
 */
export function useSpareCases(
  feedIds: readonly string[],
  replaces: readonly string[],
  dealt: readonly CaseView[],
): WrittenCase[] {
  return useMemo(() => {
    const save = openSave({
      name: `spare.${groupOf(feedIds)}`,
      version: 1,
      schema: v.array(WrittenCaseSchema),
    });
    const before = save.load() ?? [];
    const replaced = replaces.map(progressSave);
    const typed = replaced.flatMap((other) => other.load()?.ownCases ?? []);
    const spare = withoutCases(
      [...before, ...withoutCases(typed, before)],
      dealt.flatMap(({ own }) => (typeof own === 'object' ? own : [])),
    );
    const hasChanged = typed.length > 0 || spare.length !== before.length;
    if (hasChanged && save.store(spare)) for (const other of replaced) other.erase();
    return spare;
  }, [replaces.length, dealt.length]);
}

/** Leaves out the cases that are among `taken`, and repeats. */
export function withoutCases(cases: readonly WrittenCase[], taken: readonly WrittenCase[]): WrittenCase[] {
  return cases.filter(
    (own) => [...taken, ...cases].find(({ text }) => text === own.text) === own && !taken.includes(own),
  );
}

function groupOf(feedIds: readonly string[]): number {
  return deriveSeed(...[...feedIds].sort());
}
