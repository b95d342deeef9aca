import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import * as v from 'valibot';
import { isLanguage, LANGUAGES, type Language } from '../src/games/kit/languages.ts';
import type { Phrase } from '../src/games/kit/words.ts';
import { BuildError } from './error.ts';
import { readJson } from './registry.ts';

export type Phrases = Record<string, Phrase>;
/** One file name of i18n/, in each language that has it. */
export type Bundle = { en: Phrases } & Partial<Record<Language, Phrases>>;

export interface Dictionary {
  bundles: Map<string, Bundle>;
  /** The lobby's optional words, under Oasis's key names: `gamesTribunalTitle`, `gamesTribunalDesc`. */
  titles: Partial<Record<Language, Phrases>>;
}

const TITLE_KEY = /^games[A-Za-z0-9]+(Title|Desc)$/;
const Text = v.pipe(v.string(), v.nonEmpty());
const Form = v.optional(Text);
const Plural = v.strictObject({ zero: Form, one: Form, two: Form, few: Form, many: Form, other: Text });
const File = v.record(v.string(), v.union([Text, Plural], 'must be a text, or plural forms with "other"'));

export function readDictionary(root: string): Dictionary {
  const stranger = readdirSync(join(root, 'i18n')).find((name) => !name.startsWith('.') && !isLanguage(name));
  if (stranger) throw new BuildError(`i18n/${stranger}`, `not one of ${LANGUAGES.join(', ')}`);

  const dictionary: Dictionary = { bundles: new Map(), titles: {} };
  for (const language of LANGUAGES) {
    const folder = join(root, 'i18n', language);
    const files = existsSync(folder) ? readdirSync(folder).filter((file) => file.endsWith('.json')) : [];
    for (const file of files.sort()) addFile(dictionary, root, language, file.slice(0, -'.json'.length));
  }
  return dictionary;
}

function addFile({ bundles, titles }: Dictionary, root: string, language: Language, name: string): void {
  const path = `i18n/${language}/${name}.json`;
  const parsed = v.safeParse(File, readJson(root, path));
  if (!parsed.success)
    throw new BuildError(path, `"${v.getDotPath(parsed.issues[0])}" ${parsed.issues[0].message}`);

  const phrases: Phrases = {};
  for (const [key, phrase] of Object.entries(parsed.output)) {
    if (TITLE_KEY.test(key)) titles[language] = { ...titles[language], [key]: phrase };
    else phrases[key] = phrase;
  }
  if (Object.keys(phrases).length === 0) return;
  if (language === 'en') bundles.set(name, { en: phrases });

  const bundle = bundles.get(name);
  if (!bundle) throw new BuildError(path, `there is no i18n/en/${name}.json to translate`);
  checkTranslation(path, language, bundle.en, phrases);
  bundle[language] = phrases;
}

function checkTranslation(path: string, language: Language, english: Phrases, phrases: Phrases): void {
  const extra = Object.keys(phrases).find((key) => !Object.hasOwn(english, key));
  if (extra) throw new BuildError(path, `"${extra}" is unused: English has no such key`);
  for (const [key, original] of Object.entries(english)) {
    const phrase = phrases[key];
    if (phrase === undefined) throw new BuildError(path, `"${key}" is missing`);
    const fault = placeholderFault(original, phrase) ?? pluralFault(language, phrase);
    if (fault) throw new BuildError(path, `"${key}" ${fault}`);
  }
}

export function placeholders(text: string): string[] {
  return [...text.matchAll(/\{([^{}]*)\}/g)].map(([, name]) => name ?? '');
}

function placeholderFault(original: Phrase, phrase: Phrase): string | undefined {
  const known = typeof original === 'string' ? placeholders(original) : placeholders(original.other);
  const counted = typeof original !== 'string' || known.includes('count');
  if (typeof phrase !== 'string' && !counted) return 'has plural forms, but no {count} to choose one by';
  for (const [form, text] of Object.entries(typeof phrase === 'string' ? { other: phrase } : phrase)) {
    const used = placeholders(text);
    const wrong = used.find((name) => !known.includes(name) && !(counted && name === 'count'));
    if (wrong !== undefined) return `has the wrong placeholder {${wrong}}`;
    // "One vote" may spell its number out.
    const lost = known.find((name) => !used.includes(name) && !(name === 'count' && form !== 'other'));
    if (lost) return `lacks the placeholder {${lost}}`;
  }
  return undefined;
}

function pluralFault(language: Language, phrase: Phrase): string | undefined {
  if (typeof phrase === 'string') return undefined;
  const rules = new Intl.PluralRules(language);
  const lost = [0, 1, 2, 3, 11, 100].map((count) => rules.select(count)).find((form) => !(form in phrase));
  return lost && `lacks the plural form "${lost}"`;
}
