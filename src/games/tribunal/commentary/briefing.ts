import * as v from 'valibot';
import { LANGUAGES, type Language } from '../../kit/languages.ts';
import { MODES } from '../cases/deck.ts';
import type { CaseTexts } from '../cases/texts.ts';
import { MAX_PLAYERS } from '../rules/room.ts';
import { DEFENSES, MAX_ROUNDS, wholeNumber } from '../rules/settings.ts';
import { convictionsOf, MOMENTS, type Summary } from './summary.ts';

/** How long a model's line is waited for. */
export const PATIENCE_MS = 8000;

/** In UTF-16 units, of which a pack's longest field, or the longest alias, may take two a character. */
const Text = v.pipe(v.string(), v.maxLength(600));

export const BriefingSchema = v.object({
  language: v.picklist(LANGUAGES),
  moment: v.picklist(MOMENTS),
  mode: v.picklist(MODES),
  round: wholeNumber(0, MAX_ROUNDS),
  rounds: wholeNumber(1, MAX_ROUNDS),
  case: v.nullable(v.object({ text: Text, title: Text })),
  verdict: v.nullable(
    v.object({
      accused: Text,
      defense: v.picklist(DEFENSES),
      deflectedOnto: v.nullable(Text),
      guilty: Text,
      tied: v.boolean(),
      unanimous: v.boolean(),
    }),
  ),
  players: v.pipe(
    v.array(
      v.object({
        alias: Text,
        score: wholeNumber(0),
        votes: wholeNumber(0, MAX_PLAYERS),
        titles: v.pipe(v.array(Text), v.maxLength(MAX_ROUNDS)),
      }),
    ),
    v.maxLength(MAX_PLAYERS),
  ),
});

/** A summary put into words: all that leaves the page for a language model. It never says who voted for whom. */
export type Briefing = v.InferOutput<typeof BriefingSchema>;

export function makeBriefing(summary: Summary, texts: CaseTexts, language: Language): Briefing {
  const { moment, mode, round, rounds, caseId, players, hearings } = summary;
  const aliasOf = (seat: number): string => players[seat]?.alias ?? '';
  const ruling = moment === 'verdict' ? hearings.at(-1)?.ruling : null;
  return {
    language,
    moment,
    mode,
    round,
    rounds,
    case: caseId === null ? null : { text: texts.text(caseId), title: texts.title(caseId) },
    verdict: ruling
      ? {
          accused: aliasOf(ruling.accused),
          defense: ruling.defense,
          deflectedOnto: ruling.target === null ? null : aliasOf(ruling.target),
          guilty: aliasOf(ruling.guilty),
          tied: ruling.tied,
          unanimous: ruling.unanimous,
        }
      : null,
    players: players.map((player, seat) => ({
      ...player,
      titles: convictionsOf(seat, hearings).map((title) => texts.title(title.caseId)),
    })),
  };
}
