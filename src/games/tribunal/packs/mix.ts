// Chooses the cases that a game may draw: the group's own among the built-in ones, and those not heard lately.

import { createRandom } from '../../kit/random.ts';
import { type Case, DECK, MODES, type Mode } from '../rules/cases.ts';
import type { PackEntry } from './pack.ts';

/** How many played cases the host's browser remembers, and may tell a room of. */
export const MAX_HEARD_CASES = 300;

export interface MixOptions {
  mode: Mode;
  rounds: number;
  seed: number | string;
  /** The ids of the cases of earlier games, oldest first. */
  heard?: readonly string[];
}

/** A game may draw cases of its own mode and of milder ones. */
export function fitsMode({ mode: own }: Pick<PackEntry, 'mode'>, mode: Mode): boolean {
  return MODES.indexOf(own) <= MODES.indexOf(mode);
}

/**
 * A deck of which about half is the group's own cases, if there are enough: a few added to all the built-in
 * ones would seldom be drawn. They are given the game's mode, because a game draws milder cases last.
 */
export function mixWithBuiltIn(own: readonly Case[], { mode, rounds, seed, heard = [] }: MixOptions): Case[] {
  const random = createRandom(seed, 'mix');
  const shuffled = (cards: Case[]): Case[] => byLastHeard(random.shuffle(cards), heard);
  const builtIn = shuffled(DECK.filter((card) => card.mode === mode));
  const fromPacks = shuffled(own.filter((card) => fitsMode(card, mode))).slice(0, builtIn.length);
  const fromDeck =
    fromPacks.length > 0 ? builtIn.slice(0, Math.max(fromPacks.length, rounds - fromPacks.length)) : builtIn;
  return [...fromPacks.map((card) => ({ ...card, mode })), ...fromDeck];
}

const BUILT_IN_IDS = new Set(DECK.map(({ id }) => id));

/**
 * Leaves out the cases that were heard, except as many of the oldest as a game needs. Each built-in mode and the
 * group's own cases are counted apart, so that a spicy game stays spicy and a mixed one mixed.
 */
export function leastHeard(
  deck: readonly Case[],
  { mode, rounds, heard = [] }: Omit<MixOptions, 'seed'>,
): Case[] {
  const fitting = deck.filter((card) => fitsMode(card, mode));
  const wasHeard = new Set(heard);
  const kept = new Set(
    [...MODES, 'own'].flatMap((group) =>
      byLastHeard(
        fitting.filter((card) => (BUILT_IN_IDS.has(card.id) ? card.mode : 'own') === group),
        heard,
      ).filter(({ id }, index) => index < rounds || !wasHeard.has(id)),
    ),
  );
  return fitting.filter((card) => kept.has(card));
}

/** Those never heard come first, in the order that they had, and the one heard last comes last. */
export function byLastHeard<Card extends { id: string }>(
  cards: readonly Card[],
  heard: readonly string[],
): Card[] {
  const places = new Map(heard.map((id, place) => [id, place]));
  return cards.toSorted((a, b) => (places.get(a.id) ?? -1) - (places.get(b.id) ?? -1));
}
