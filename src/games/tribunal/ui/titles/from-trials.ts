// The titles from trials with friends. They are in no save: the module reads them from the groups' tables, and so knows
// of a trial whose verdicts were never opened, and of a block.

import { useEffect, useState } from 'preact/hooks';
import type { WonTitles } from '../../../contract.ts';
import { hasServer } from '../../../kit/context.ts';
import { DECK, NO_CATEGORY } from '../../rules/cases.ts';
import type { SavedTitle } from './file.ts';

export interface TitleHolder {
  id: string;
  name: string;
  titles: SavedTitle[];
}

/** Whoever holds the most first. Empty until the module has answered, and where it has no matches to show. */
export function useTrialTitles(): TitleHolder[] {
  const [holders, setHolders] = useState<TitleHolder[]>([]);
  useEffect(() => {
    if (hasServer) loadHolders().then(setHolders, () => {});
  }, []);
  return holders;
}

async function loadHolders(): Promise<TitleHolder[]> {
  const response = await fetch('/games/tribunal/titles');
  const won: WonTitles = response.ok ? await response.json() : [];
  return won
    .map(({ id, name, titles }) => ({
      id,
      name,
      titles: titles.map((title, index) =>
        'key' in title ? trialTitle(name, index, title.key) : trialTitle(name, index, '', title.text),
      ),
    }))
    .sort((a, b) => b.titles.length - a.titles.length);
}

/** A title from a trial, in the form that the lists of titles take. Only one that a member wrote has `text`. */
export function trialTitle(alias: string, index: number, caseId: string, text = caseId): SavedTitle {
  const category = DECK.find(({ id }) => id === caseId)?.category ?? NO_CATEGORY;
  return { game: 'trial', round: index + 1, alias, caseId, category, title: text };
}
