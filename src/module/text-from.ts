import type { Language } from '../games/kit/languages.ts';
import { type Translate, translator, type Words } from '../games/kit/words.ts';

const translators = new WeakMap<object, Partial<Record<Language, unknown>>>();

/** One bundle's words in a language. Made on first use, since setting up `Intl` for every language would slow every start. */
export function textFrom<Key extends string>(words: Words<Key>, language: Language): Translate<Key> {
  const known = translators.get(words) ?? {};
  translators.set(words, known);
  known[language] ??= translator(words, language);
  return known[language] as Translate<Key>;
}
