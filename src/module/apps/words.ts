import type { Language } from '../../games/kit/languages.ts';
import { type Translate, translator, type Words } from '../../games/kit/words.ts';
import * as kit from '../../generated/words/kit.ts';
import * as apps from '../../generated/words/module-apps.ts';

type Texts<Key extends string> = (language: Language) => Translate<Key>;

function textsOf<Key extends string>(words: Words<Key>): Texts<Key> {
  const texts: Partial<Record<Language, Translate<Key>>> = {};
  return (language) => (texts[language] ??= translator(words, language));
}

export const appsText: Texts<apps.Key> = textsOf(apps.words);
export const kitText: Texts<kit.Key> = textsOf(kit.words);
