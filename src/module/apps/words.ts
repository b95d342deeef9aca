import type { Language } from '../../games/kit/languages.ts';
import { type Translate, translator } from '../../games/kit/words.ts';
import { type Key, words } from '../../generated/words/module-apps.ts';

const texts: Partial<Record<Language, Translate<Key>>> = {};

export function appsText(language: Language): Translate<Key> {
  texts[language] ??= translator(words, language);
  return texts[language];
}
