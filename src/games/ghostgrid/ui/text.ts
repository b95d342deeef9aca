import { type Key, words } from '../../../generated/words/ghostgrid.ts';
import { language } from '../../kit/context.ts';
import { type Translate, translator } from '../../kit/words.ts';

export const t: Translate<Key> = translator(words, language);
