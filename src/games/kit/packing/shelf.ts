import type { Language } from '../languages.ts';
import type { Phrase, Words } from '../words.ts';
import { type PackedText, packText, unpackText } from './coder.ts';

/** A page's translations: for each language, the phrases of all its bundles, packed together. */
export type Shelf = Partial<Record<Language, PackedText>>;

const NEXT_PHRASE = '\u0001';
const NEXT_BUNDLE = '\u0002';
const PLURAL = '\u0003';

/** A bundle that the language lacks is given as an empty list. */
export function packBundles(bundles: Phrase[][]): PackedText {
  const write = (phrase: Phrase): string =>
    typeof phrase === 'string' ? phrase : PLURAL + JSON.stringify(phrase);
  return packText(bundles.map((phrases) => phrases.map(write).join(NEXT_PHRASE)).join(NEXT_BUNDLE));
}

/** Gives a function that adds the shelf's languages to the English of one bundle. Each is unpacked on first use. */
export function openShelf(shelf: Shelf): (english: Words<string>, place: number) => Words<string> {
  const unpacked = new Map<PackedText, string[]>();
  const phrasesOf = (packed: PackedText, place: number): Phrase[] | undefined => {
    const bundles = unpacked.get(packed) ?? unpackText(packed).split(NEXT_BUNDLE);
    unpacked.set(packed, bundles);
    const texts = bundles[place] ? bundles[place].split(NEXT_PHRASE) : undefined;
    return texts?.map((text) => (text.startsWith(PLURAL) ? JSON.parse(text.slice(1)) : text));
  };
  return (words, place) => {
    for (const [language, packed] of Object.entries(shelf)) {
      Object.defineProperty(words.phrases, language, { get: () => phrasesOf(packed, place) });
    }
    return words;
  };
}
