import { language } from '../../../kit/context.ts';
import { builtInCase, type CaseTexts } from '../../cases/texts.ts';
import { openCollection } from '../../collection.ts';
import { aliasKey } from '../../rules/alias.ts';
import type { View } from '../../rules/view.ts';
import { aliasOf } from '../text.ts';
import { type KeptTitle, KeptTitlesSchema, mergeTitles } from './file.ts';

const save = openCollection({ name: 'titles', version: 1, schema: KeptTitlesSchema });

/** Every title kept on this device, oldest first. */
export function keptTitles(): KeptTitle[] {
  return save.load() ?? [];
}

/** Adds the titles that are not kept yet, and returns how many those were. */
export function keepTitles(titles: readonly KeptTitle[]): number {
  const before = keptTitles();
  const after = mergeTitles(before, titles);
  if (after.length > before.length) save.store(after);
  return after.length - before.length;
}

export function eraseTitles(): void {
  save.erase();
}

/** The titles of a game so far. `game` is any text that no other game has, a rematch included. */
export function titlesOf(game: string, view: View, texts: CaseTexts): KeptTitle[] {
  return view.history
    .filter(({ finalAccused }) => finalAccused !== null)
    .map(({ number, finalAccused, caseId, category }) => {
      const alias = aliasOf(view, finalAccused);
      return { game, round: number, alias, caseId, title: texts.title(caseId), category };
    });
}

export function heldBy(aliases: readonly string[], titles: readonly KeptTitle[]): KeptTitle[] {
  const keys = aliases.map(aliasKey);
  return titles.filter(({ alias }) => keys.includes(aliasKey(alias)));
}

/** A built-in title follows the player's language. A pack's stays as it was written. */
export function wordingOf({ caseId, title }: KeptTitle): string {
  return builtInCase(caseId, language)?.title ?? title;
}
