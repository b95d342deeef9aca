import * as v from 'valibot';
import { deriveSeed } from '../../kit/random.ts';
import { MODES, type Mode } from '../cases/deck.ts';

export const MAX_CASES = 2000;
export const MAX_FIELD_LENGTH = 300;
export const MAX_MEGABYTES = 2;
export const MAX_BYTES = MAX_MEGABYTES * 1024 * 1024;

/** A case as its file has it. */
export interface Entry {
  text: string;
  title: string;
  mode: Mode;
  category: string;
}

export interface PackCase extends Entry {
  id: string;
}

const Field = v.pipe(v.string(), v.nonEmpty(), v.check(fitsField));

export const EntrySchema = v.object({ text: Field, title: Field, mode: v.picklist(MODES), category: Field });
export const PackCaseSchema: v.GenericSchema<PackCase> = v.object({ id: Field, ...EntrySchema.entries });

export function fitsField(text: string): boolean {
  return text.length <= 2 * MAX_FIELD_LENGTH && [...text].length <= MAX_FIELD_LENGTH;
}

/** Saves hold these ids, so the same text must give the same one for good. */
export function caseIdOf(text: string): string {
  return `pack-${deriveSeed(text).toString(36)}-${deriveSeed([...text].reverse().join('')).toString(36)}`;
}

/** Cuts a text that no field could hold, because normalising a long run of accents takes quadratic time. */
export function bounded(text: string): string {
  return text.slice(0, 6 * MAX_FIELD_LENGTH);
}

/** A word without its capitals, accents, spaces and punctuation, for looking it up. */
export function fold(word: string): string {
  return bounded(word)
    .normalize('NFKD')
    .toLowerCase()
    .replace(/[\u0300-\u036f]|[^\p{L}\p{M}\p{N}]/gu, '');
}
