import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { load } from '../../data/package.ts';
import type { Listing, Translated } from '../../games/contract.ts';
import { attempt } from '../../games/kit/attempt.ts';
import { LANGUAGES, type Language } from '../../games/kit/languages.ts';
import { OASIS_PATHS } from './paths.ts';

/** One language's texts, by their keys in lower case. */
type Dictionary = ReadonlyMap<string, unknown>;

const SCORE_FORM = /<form\b[^>]*\/games\/submit-score/i;
const IRREGULAR_NAMES = new Map([['ecoinflow', 'TheFlow']]);

/** Oasis's own games, in the order of its lobby. Those that its lobby does not name follow, by folder. */
export function discoverGames(root: string): Listing[] {
  const folder = join(root, OASIS_PATHS.games);
  const dictionaries = LANGUAGES.map((language) => [language, dictionaryOf(root, language)] as const);
  const translated = (key: string, fallback: string): Translated => {
    const texts = dictionaries.map(([language, dictionary]) => [language, dictionary.get(key.toLowerCase())]);
    return {
      en: fallback,
      ...Object.fromEntries(texts.filter(([, text]) => text && typeof text === 'string')),
    };
  };

  // Its list is not exported, so the source is read for what it can tell. Nothing breaks when that is nothing.
  const lobby = textOf(join(root, OASIS_PATHS.gamesView));
  const mention = (id: string): RegExpExecArray | null =>
    new RegExp(`['"]${id}['"](?:[^{}\\]]*?\\bgames(\\w+)Title)?`).exec(lobby);
  const placeOf = (id: string): number => mention(id)?.index ?? lobby.length;

  return readdirSync(folder)
    .filter((id) => /^[\w-]+$/.test(id) && existsSync(join(folder, id, 'index.html')))
    .sort()
    .sort((one, other) => placeOf(one) - placeOf(other))
    .map((id) => {
      const page = textOf(join(folder, id, 'index.html')).replace(/<!--.*?-->/gs, '');
      const name = mention(id)?.[1] ?? IRREGULAR_NAMES.get(id) ?? id.replace(/[-_]/g, '');
      return {
        id,
        title: translated(`games${name}Title`, /<title>([^<&]+)</i.exec(page)?.[1]?.trim() || id),
        description: translated(`games${name}Desc`, ''),
        scoring: SCORE_FORM.test(page),
      };
    });
}

function dictionaryOf(root: string, language: Language): Dictionary {
  for (const file of ['i18n.js', `oasis_${language}.js`]) {
    const path = join(root, OASIS_PATHS.translations, file);
    const texts = attempt(() => load(path)[language]);
    if (texts) return new Map(Object.entries(texts).map(([key, text]) => [key.toLowerCase(), text]));
  }
  return new Map();
}

function textOf(path: string): string {
  return existsSync(path) ? readFileSync(path, 'utf8') : '';
}
