import { words } from '../../../generated/words/tribunal-packs.ts';
import type { Language } from '../../kit/languages.ts';
import { translator } from '../../kit/words.ts';
import { MAX_CASES, MAX_FIELD_LENGTH, MAX_MEGABYTES } from './pack.ts';

export type Cause =
  | 'unreadable'
  | 'tooBig'
  | 'notText'
  | 'encoding'
  | 'western'
  | 'noHeader'
  | 'noCases'
  | 'tooMany'
  | 'badJson'
  | 'notList'
  | 'notWords'
  | 'columnTwice'
  | 'quote'
  | 'extraCell'
  | 'noText'
  | 'noTitle'
  | 'tooLong'
  | 'badMode'
  | 'clash'
  | 'repeat'
  | 'ignored';

/** A mistake in a file, or something that was skipped. `row` counts from 1; in JSON it is the place in the list. */
export interface Finding {
  cause: Cause;
  row?: number;
  value?: string | number;
}

const LIMITS: Partial<Record<Cause, number>> = {
  tooBig: MAX_MEGABYTES,
  tooMany: MAX_CASES,
  tooLong: MAX_FIELD_LENGTH,
};

/** One line, whatever the file held. */
export function findingText({ cause, row, value = '' }: Finding, language: Language): string {
  const t = translator(words, language);
  const shown = typeof value === 'number' ? value : shorten(value);
  const text = t(`finding.${cause}`, { value: shown, limit: LIMITS[cause] ?? 0 });
  return row === undefined ? text : t('inRow', { row: String(row), text });
}

function shorten(text: string): string {
  return text.replace(/[\s\p{Cc}]+/gu, ' ').replace(/^(.{30}).+/u, '$1…');
}
