// What a player may write, in a party, on one device and in a trial. A line is their own words, or one of the ready
// lines. exhibits.ts says which lines are read out, and applause.ts what happens to them then. No line changes a phase
// or a point.

import * as v from 'valibot';
import type { ActionOf } from './actions.ts';
import { PEOPLES_KEYS } from './ready-lines.ts';

/** A ready line travels as its key, so that each player reads it in their own language. */
export type Line = { text: string } | { key: string };

/** In code points, so that every browser and peer counts alike, and a line is at most 400 bytes of UTF-8. */
export const MAX_LINE_LENGTH = 100;

const UNPRINTABLE = /[\p{Cc}\p{Cs}\p{Zl}\p{Zp}\u202a-\u202e\u2066-\u2069]/gu;
const VISIBLE = /[^\s\p{Default_Ignorable_Code_Point}]/u;

/**
 * Every limit on typed words, in a line, a case, a title or a friend's name: add a new one here. It gives what is left of the words,
 * which may be nothing. A page sends only that, and the party and the trial refuse words that it would change.
 *
 * Stored games and trials are read through it too. So a stricter limit needs a migration for saves and rooms, and must
 * hold only from a new TRIAL_VERSION on: an earlier trial would lose each move that breaks it, votes and all.
 */
function withinLimits(text: string, most: number): string {
  const printable = cutToLength(text, most).replace(UNPRINTABLE, ' ');
  return VISIBLE.test(printable) ? printable : '';
}

function cutToLength(text: string, most: number): string {
  // Cut twice, so that a huge text is never spread into an array.
  return [...text.slice(0, 2 * most)].slice(0, most).join('');
}

export function charactersLeft(text: string): number {
  return MAX_LINE_LENGTH - [...cutToLength(text, MAX_LINE_LENGTH)].length;
}

/** What was typed, as one tidy line that `LineTextSchema` accepts. Empty when there is nothing to see in it. */
export function tidyText(typed: string, most = MAX_LINE_LENGTH): string {
  return withinLimits(typed.replace(UNPRINTABLE, ' ').replace(/\s+/g, ' ').trim(), most);
}

/** The line to send for what a field holds, or undefined when the player wrote nothing. */
export function lineToSend(draft: Line | null | undefined): Line | undefined {
  if (!draft || 'key' in draft) return draft ?? undefined;
  const text = tidyText(draft.text);
  return text ? { text } : undefined;
}

export function isTyped(line: Line | null | undefined): line is { text: string } {
  return !!line && 'text' in line;
}

export function textSchemaOf(most: number): v.GenericSchema<string> {
  return v.pipe(
    v.string(),
    v.check(
      (text) => text !== '' && withinLimits(text, most) === text,
      `A line is 1 to ${most} printable characters`,
    ),
  );
}

export const LineTextSchema: v.GenericSchema<string> = textSchemaOf(MAX_LINE_LENGTH);

/** A line that a person may send. */
export const LineSchema: v.GenericSchema<Line> = v.union([
  v.strictObject({ text: LineTextSchema }),
  v.strictObject({ key: v.picklist(PEOPLES_KEYS) }),
]);

/** Any line, for a save: one that is still being typed, or a bot's. */
export const StoredLineSchema: v.GenericSchema<Line> = v.union([
  v.object({ text: v.string() }),
  v.object({ key: v.string() }),
]);

/** A case that a player wrote. */
export const WrittenCaseSchema = v.object({ text: LineTextSchema, title: LineTextSchema });
export type WrittenCase = v.InferOutput<typeof WrittenCaseSchema>;

/** The line that an accusation carries. */
export const EvidenceSchema = v.object({ about: v.string(), line: LineSchema });
export type Evidence = v.InferOutput<typeof EvidenceSchema>;

/** What a player decides in a phase, with the lines that it carries. */
export type Decision =
  (ActionOf<'vote'> & { evidence?: Evidence[] }) | (ActionOf<'defend'> & { plea?: Line }) | ActionOf<'judge'>;
