// What members send each other in a trial. Each move is one update, and the largest must fit in 4,096 bytes.

import * as v from 'valibot';
import { MAX_FIELD_LENGTH } from '../packs/pack.ts';
import { MODES } from '../rules/cases.ts';
import {
  EvidenceSchema,
  LineSchema,
  LineTextSchema,
  textSchemaOf,
  WrittenCaseSchema,
} from '../rules/lines.ts';
import { wholeNumber } from '../rules/settings.ts';

/** Names the moves below, and the deck, the draw and the bots that deal.ts lists for it. */
export const TRIAL_VERSION = 1;

export const MAX_MEMBERS = 7;
export const MIN_CASES = 3;
/** A member may be accused in every case, and all their pleas travel in one update. */
export const MAX_CASES = 6;
/** A vote may carry two lines, so a ballot travels in parts. */
export const VOTES_PER_MOVE = 3;
export const TITLES_CARRIED = 3;
/** How many cases of earlier trials a rematch leaves out. Each mode has 50. */
export const MAX_HEARD = 40;

/** The phases in which members decide, in order. */
export const DECIDING_PHASES = ['caseVoting', 'defense', 'defenseVoting'] as const;
export type DecidingPhase = (typeof DECIDING_PHASES)[number];

function list<Item extends v.GenericSchema>(item: Item, most: number) {
  return v.pipe(v.array(item), v.maxLength(most));
}

const member = wholeNumber(0, MAX_MEMBERS - 1);
const caseNumber = wholeNumber(0, MAX_CASES - 1);
/** A member's number as a string, or a bot's id. */
const player = v.pipe(v.string(), v.regex(/^(\d|bot:[a-z]{1,6})$/));
export const CaseIdSchema = v.pipe(v.string(), v.regex(/^[a-z\d-]{1,24}$/));

/** A built-in case's title, by the case's id, or the words of one that a member wrote. */
export const TitleSchema = v.union([v.object({ caseId: CaseIdSchema }), v.object({ text: LineTextSchema })]);
export type Title = v.InferOutput<typeof TitleSchema>;

const VoteSchema = v.object({
  case: caseNumber,
  accused: list(player, 2),
  prediction: player,
  evidence: list(v.object({ ...EvidenceSchema.entries, about: player }), 2),
});

/** What a defence or a judgement answers. A close can change it, and the answer is then void. */
const ChargeSchema = v.object({ case: caseNumber, accused: player, accusers: list(player, MAX_MEMBERS) });
export type Charge = v.InferOutput<typeof ChargeSchema>;

const pleading = { ...ChargeSchema.entries, plea: v.optional(LineSchema) };
const DefenseSchema = v.variant('defense', [
  v.object({ ...pleading, defense: v.picklist(['admit', 'deny']) }),
  v.object({ ...pleading, defense: v.literal('deflect'), target: player }),
]);

const JudgementSchema = v.object({ ...ChargeSchema.entries, target: player, accept: v.boolean() });

/** A member's answer in one case. */
export const AnswerSchema = v.union([VoteSchema, DefenseSchema, JudgementSchema]);
export type Answer = v.InferOutput<typeof AnswerSchema>;

/** What version 1 has gained since it was released. A friend who lacks these plays the same trial. */
export const ADDED_FIELDS = ['packText', 'showsUnread', 'opener'];

function added<Value>(schema: v.GenericSchema<Value>) {
  return v.optional(v.fallback(v.optional(schema), undefined));
}

export const MoveSchema = v.variant('type', [
  // Setting up. Cases and titles count only if they come before their sender's `open`.
  v.object({
    type: v.literal('case'),
    ...WrittenCaseSchema.entries,
    /** The whole question of a pack's case, of which `text` may hold only the start. */
    packText: added(textSchemaOf(MAX_FIELD_LENGTH)),
  }),
  v.object({ type: v.literal('titles'), member, titles: list(TitleSchema, TITLES_CARRIED) }),
  v.object({
    type: v.literal('open'),
    mode: v.picklist(MODES),
    cases: wholeNumber(MIN_CASES, MAX_CASES),
    heard: list(CaseIdSchema, MAX_HEARD),
  }),

  // A member's answers in one phase, after which the move is named.
  v.object({
    type: v.literal('caseVoting'),
    answers: list(VoteSchema, VOTES_PER_MOVE),
    /** The sender was told that evidence which is not read in court is shown at the end. Anyone else was promised otherwise. */
    showsUnread: added(v.boolean()),
    /** Whose cases these votes are about. A claim can set an opening aside that the sender had already answered. */
    opener: added(member),
  }),
  v.object({ type: v.literal('defense'), answers: list(DefenseSchema, MAX_CASES) }),
  v.object({ type: v.literal('defenseVoting'), answers: list(JudgementSchema, MAX_CASES) }),

  // `counted` are the members whose ballots count. `seen` is how many moves of each member the sender had.
  v.object({
    type: v.literal('close'),
    phase: v.picklist(DECIDING_PHASES),
    counted: list(member, MAX_MEMBERS),
    seen: list(wholeNumber(0, 9999), MAX_MEMBERS),
  }),

  v.object({
    type: v.literal('applause'),
    case: caseNumber,
    author: player,
    kind: v.picklist(['evidence', 'plea']),
  }),
  // Names a line by its words: its author is a secret, and a close can change its place.
  v.object({ type: v.literal('strike'), case: caseNumber, text: LineTextSchema }),
]);

export type Move = v.InferOutput<typeof MoveSchema>;
export type MoveOf<Type extends Move['type']> = Extract<Move, { type: Type }>;

/** A page knows a line only by its id, since the moves that applaud and strike it hold what is hidden. */
const LineIntentSchema = v.object({
  type: v.picklist(['applaudLine', 'strikeLine']),
  case: caseNumber,
  line: v.string(),
});
export type LineIntent = v.InferOutput<typeof LineIntentSchema>;

/** What a page sends, for the rules to turn into a move. */
export const IntentSchema = v.variant('type', [MoveSchema, LineIntentSchema]);
export type Intent = v.InferOutput<typeof IntentSchema>;

/** The moves that carry a member's answers in a phase. */
export function answerMoves(
  phase: DecidingPhase,
  answers: readonly Answer[],
  ofBallot: Pick<MoveOf<'caseVoting'>, 'showsUnread' | 'opener'> = {},
): Move[] {
  const size = phase === 'caseVoting' ? VOTES_PER_MOVE : MAX_CASES;
  return Array.from({ length: Math.ceil(answers.length / size) }, (_, part) =>
    v.parse(MoveSchema, { type: phase, answers: answers.slice(part * size, (part + 1) * size), ...ofBallot }),
  );
}

export function movesOfType<Type extends Move['type']>(moves: readonly Move[], type: Type): MoveOf<Type>[] {
  return moves.filter((move): move is MoveOf<Type> => move.type === type);
}
