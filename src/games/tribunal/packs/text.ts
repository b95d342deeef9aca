import { words } from '../../../generated/words/tribunal-packs.ts';
import { language } from '../../kit/context.ts';
import { translator } from '../../kit/words.ts';

export const t = translator(words, language);
