import { words as gameWords } from '../../../generated/words/tribunal.ts';
import { type Key, words } from '../../../generated/words/tribunal-party.ts';
import { language } from '../../kit/context.ts';
import { translator, type Words } from '../../kit/words.ts';
import { t } from '../ui/text.ts';
import type { Reason } from './wire.ts';

export const partyText = translator(words, language);

/** The refusals that the shared screen hardly meets, and carries no words for. */
export type RareRefusal = Exclude<`refusal.${Reason}`, Key | (typeof gameWords.keys)[number]>;

export function refusalText(
  reason: Reason,
  rare: (key: RareRefusal) => string = () => partyText('refusal.serverError'),
): string {
  const key = `refusal.${reason}` as const;
  if (isIn(gameWords, key)) return t(key);
  return isIn(words, key) ? partyText(key) : rare(key);
}

function isIn<Known extends string>({ keys }: Words<Known>, key: string): key is Known {
  return keys.includes(key as Known);
}
