import { words } from '../../../../generated/words/tribunal-phone.ts';
import { language } from '../../../kit/context.ts';
import { translator } from '../../../kit/words.ts';
import { refusalText } from '../text.ts';
import type { Reason } from '../wire.ts';

export const phoneText = translator(words, language);

/** A refusal with no sentence of its own fails the type check here. */
export function explain(reason: Reason): string {
  return refusalText(reason, phoneText);
}
