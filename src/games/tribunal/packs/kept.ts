import * as v from 'valibot';
import { openCollection } from '../collection.ts';
import type { Case } from '../rules/docket.ts';
import { casesOf, type Deal, mixWithBuiltIn } from './mix.ts';
import { type Entry, EntrySchema, type PackCase } from './pack.ts';

const PackSchema = v.object({ name: v.string(), chosen: v.boolean(), entries: v.array(EntrySchema) });
const ShelfSchema = v.object({ packs: v.array(PackSchema), mixed: v.boolean() });

export type Pack = v.InferOutput<typeof PackSchema>;
export type Shelf = v.InferOutput<typeof ShelfSchema>;

const save = openCollection({ name: 'packs', version: 1, schema: ShelfSchema });

export function keptShelf(): Shelf {
  return save.load() ?? { packs: [], mixed: true };
}

/** Starts from what is stored now, so that a pack loaded in another tab is not lost. */
export function changeShelf(change: (shelf: Shelf) => Shelf): Shelf {
  const shelf = change(keptShelf());
  save.store(shelf);
  return shelf;
}

/** Puts a pack first, and chooses it. A different pack of the same name stays, unchosen, and the new one is numbered. */
export function shelve(shelf: Shelf, name: string, entries: Entry[]): Shelf {
  const content = JSON.stringify(entries);
  const others = shelf.packs.filter((pack) => JSON.stringify(pack.entries) !== content);
  let free = name;
  for (let copy = 2; others.some((pack) => pack.name === free); copy++) free = `${name} (${copy})`;
  const isEarlier = (pack: Pack): boolean => pack.name.replace(/ \(\d+\)$/, '') === name;
  const rest = others.map((pack) => ({ ...pack, chosen: pack.chosen && !isEarlier(pack) }));
  return { ...shelf, packs: [{ name: free, chosen: true, entries }, ...rest] };
}

export function chosenEntries({ packs }: Shelf): Entry[] {
  return packs.flatMap(({ chosen, entries }) => (chosen ? entries : []));
}

/** Call it for each game. `cases` is for `createRoom`, undefined when no pack is chosen; `own` is for `caseTexts`. */
export function chosenCases(deal: Deal): { cases: Case[] | undefined; own: PackCase[] } {
  const shelf = keptShelf();
  const own = casesOf(chosenEntries(shelf));
  if (own.length === 0) return { cases: undefined, own };
  const cards = own.map(({ id, mode, category }) => ({ id, mode, category }));
  return { cases: shelf.mixed ? mixWithBuiltIn(cards, deal) : cards, own };
}
