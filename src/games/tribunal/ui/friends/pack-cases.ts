// The cases that a trial takes from its opener's packs. Only those that are drawn are ever sent.

import { createRandom } from '../../../kit/random.ts';
import { byLastHeard, fitsMode } from '../../packs/mix.ts';
import { caseIdOf, MAX_FIELD_LENGTH } from '../../packs/pack.ts';
import { chosenEntries, type StoredPacks } from '../../packs/storage.ts';
import { MAX_LINE_LENGTH, tidyText } from '../../rules/lines.ts';
import type { MoveOf } from '../../trial/moves.ts';
import type { Progress } from './saves.ts';

/**
 * They take the places that the opener's typed cases leave, or half of those if the packs are mixed with the built-in
 * cases. `heard` are the ids of those that the group has played, which come last.
 */
export function drawPackCases(
  packs: StoredPacks,
  { mode, caseCount, ownCases }: Progress,
  heard: readonly string[],
  matchId: string,
): MoveOf<'case'>[] {
  const cards = chosenEntries(packs)
    .filter((entry) => fitsMode(entry, mode))
    .map(({ text, title }) => ({ text: tidyText(text, MAX_FIELD_LENGTH), title: shortened(title) }))
    .filter(({ text, title }) => shortened(text) && title && ownCases.every((own) => own.text !== text))
    .map((card) => ({ ...card, id: caseIdOf(card.text) }));
  const distinct = [...new Map(cards.map((card) => [card.id, card])).values()];
  const places = Math.max(caseCount - ownCases.length, 0);
  return byLastHeard(createRandom(matchId, 'packs').shuffle(distinct), heard)
    .slice(0, packs.mixed ? Math.ceil(places / 2) : places)
    .map(({ text, title }) => ({ type: 'case', text: shortened(text), title, packText: text }));
}

/** To the length of a typed line. */
function shortened(text: string): string {
  const [line, whole] = [tidyText(text), tidyText(text, MAX_FIELD_LENGTH)];
  return line === whole || line === '' ? line : `${tidyText(text, MAX_LINE_LENGTH - 1).trimEnd()}…`;
}
