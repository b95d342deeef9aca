// How a game's rules meet a match's updates. All of it is pure, and runs alike on the peer and in a page.
import * as v from 'valibot';
import { byteSize, type SentUpdate, type Update } from './webxdc.ts';

/** Members are numbered from 0, the creator first. The same for everyone who has the same set of updates. */
export interface MatchLog<Move> {
  id: string;
  /** The version of the rules that the match is played by. Without it, 1. */
  version?: number;
  /** Each member's moves, in the order that they sent them. Nothing says how two members' moves interleave. */
  moves: Move[][];
  left: boolean[];
}

/**
 * Why a move is not published. The kit has words for these, and says nothing of a `needless` one. A game may name
 * others, and explain them through `useMatch`.
 */
export type MoveRefusal = 'notYourTurn' | 'ended' | 'outOfTime' | 'illegal' | 'needless' | (string & {});

export type Checked<Move> = { ok: true; move: Move } | { ok: false; reason: MoveRefusal };

/** What a member has won, beside the match: the game's own name for it, or the words of the member who wrote it. */
export type Title = { member: number } & ({ key: string } | { text: string; by: number });

/** What a finished match adds to its group's table. It stays in memory, so keep it small. Every member reads it. */
export interface Legacy {
  titles: Title[];
  /** The ids of whatever the group's next matches should not repeat. */
  played: string[];
}

/** What a view may depend on, beside the state. */
export interface ViewContext<State> {
  /** The members whom the viewer blocks. Their moves count, and their words must be hidden. */
  blocked: readonly number[];
  /** The members whom a claim has put out. The log has them as having left, but they did not choose to. */
  outOfTime: readonly number[];
  /** The rematches that were started at the same time as this one, and gave way to it. */
  replaced: readonly State[];
  /** What the same people's other matches of this game have added to their table, oldest first. */
  earlier(): readonly Legacy[];
}

/** A key of the game's words and what fills it, so that each member reads it in their own language. */
export interface Summary {
  key: string;
  values?: Record<string, string | number>;
}

/** An end that the winners alone do not tell. A bot's win is a match that nobody won, and the others count in no table. */
export type Ending = { name: 'declined' | 'withdrawn' | 'calledOff' } | { name: 'botWon'; bot: string };

/** `View` is what a page gets, and `Intent` what it sends. On the peer, both travel as JSON. */
export interface MatchRules<State, Move, View = State, _Intent = Move> {
  /** The version that a new match gets. The rules must go on playing every earlier one. */
  version: number;
  /** A move that fails this is dropped. */
  move: v.GenericSchema<unknown, Move>;
  /**
   * The fields that a move has gained since its version was released. They travel beside it, where an earlier release
   * does not look. So they must change no result that it can reach, and a bad one must not fail `move`.
   */
  addedFields?: readonly string[];
  /**
   * Must be pure, and ignore a move that is illegal or out of turn. `earlier` is the state before the last moves
   * came. Going on from it saves time, and must give the same result.
   */
  state(log: MatchLog<Move>, earlier?: State): State;
  /** The members who have something to do. */
  waitingFor(state: State): number[];
  /** Null until the game has ended. */
  winners(state: State): number[] | null;
  /** All that one member may know. Without it, their page gets the whole state. */
  view?(state: State, member: number, context: ViewContext<State>): View;
  /** Turns what a page sent, which may be anything, into a move. Without it, whoever is waited for may make any move. */
  check?(state: State, member: number, intent: unknown): Checked<Move>;
  /** For the list of matches. Every member reads it, so it must hold no secret. */
  summary?(state: State): Summary | null;
  /** Asked once the game has ended. */
  ending?(state: State): Ending | null;
  /** Asked once the game has ended. */
  legacy?(state: State): Legacy;
}

/** The rules of a game that the caller knows nothing about. */
export type AnyRules = MatchRules<unknown, unknown>;

export function refuseMove(reason: MoveRefusal): Checked<never> {
  return { ok: false, reason };
}

export function checkMove<State, Move>(
  rules: MatchRules<State, Move, unknown, unknown>,
  state: State,
  member: number,
  intent: unknown,
): Checked<Move> {
  if (rules.check) return rules.check(state, member, intent);
  const read = v.safeParse(rules.move, intent);
  if (!read.success) return refuseMove('illegal');
  if (rules.winners(state)) return refuseMove('ended');
  return rules.waitingFor(state).includes(member)
    ? { ok: true, move: read.output }
    : refuseMove('notYourTurn');
}

export function viewOf<State, View>(
  rules: Pick<MatchRules<State, unknown, View>, 'view'>,
  state: State,
  member: number,
  context: ViewContext<State>,
): View {
  return rules.view ? rules.view(state, member, context) : (state as unknown as View);
}

/** A move travels as this payload. */
export const MovePayload = v.object({ version: v.pipe(v.number(), v.integer()), move: v.unknown() });
const MAX_SUMMARY_LENGTH = 60;

type AddedFields = Pick<AnyRules, 'addedFields'>;
const Fields = v.record(v.string(), v.unknown());

export function payloadOf({ addedFields }: AddedFields, version: number, move: unknown): object {
  if (!addedFields || !v.is(Fields, move)) return { version, move };
  const fields = Object.entries(move).filter(([, value]) => value !== undefined);
  const those = (areAdded: boolean): object =>
    Object.fromEntries(fields.filter(([name]) => addedFields.includes(name) === areAdded));
  return { version, move: those(false), ...those(true) };
}

function moveIn({ addedFields }: AddedFields, payload: Record<string, unknown>): unknown {
  const { move } = payload;
  if (!addedFields || !v.is(Fields, move)) return move;
  return { ...move, ...Object.fromEntries(addedFields.map((name) => [name, payload[name]])) };
}

/**
 * Sorts updates by their sender. `members` are feed ids. With `version`, which the invitation names, only moves of that
 * version count. Rules in a page are not told it, and take their own version and the earlier ones.
 */
export function readLog<Move>(
  rules: Pick<MatchRules<unknown, Move>, 'version' | 'move' | 'addedFields'>,
  id: string,
  members: readonly string[],
  updates: readonly Update[],
  version?: number,
): MatchLog<Move> {
  const byMember = members.map((member) => updates.filter(({ from }) => from === member));
  return {
    id,
    version: version ?? rules.version,
    moves: byMember.map((sent) => sent.flatMap((update) => readMove(rules, update, version))),
    left: byMember.map((sent) => sent.some(({ left }) => left)),
  };
}

/** The update's move, or none if it holds no move that counts. */
export function readMove<Move>(
  rules: Pick<MatchRules<unknown, Move>, 'version' | 'move' | 'addedFields'>,
  { payload }: SentUpdate,
  version?: number,
): Move[] {
  if (!v.is(MovePayload, payload)) return [];
  const counts = version ? payload.version === version : payload.version <= rules.version;
  const read = v.safeParse(rules.move, moveIn(rules, payload));
  return counts && read.success ? [read.output] : [];
}

/** The log with what came after it. */
export function extendLog<Move>(log: MatchLog<Move>, later: Omit<MatchLog<Move>, 'id'>): MatchLog<Move> {
  return {
    ...log,
    moves: log.moves.map((sent, member) => [...sent, ...(later.moves[member] ?? [])]),
    left: log.left.map((hasLeft, member) => hasLeft || later.left[member] === true),
  };
}

export function isOfLaterVersion({ version }: { version: number }, { payload }: Update): boolean {
  return v.is(MovePayload, payload) && payload.version > version;
}

interface MadeMove<State, Move> {
  move: Move;
  /** The state that the move leads to. */
  after: State;
  summary?: string;
  version?: number;
}

/** The update for a move. It marks whose turn it is, or the result, for a peer that does not run the rules. */
export function makeUpdate<State, Move>(
  rules: MatchRules<State, Move, unknown, unknown>,
  { move, after, summary, version = rules.version }: MadeMove<State, Move>,
  members: readonly string[],
  me: number,
): SentUpdate {
  const addresses = (numbers: number[]): string[] => members.filter((_, number) => numbers.includes(number));
  const winners = rules.winners(after);
  const awaited = rules.waitingFor(after);
  const notified = addresses(awaited.filter((member) => member !== me));
  return {
    payload: payloadOf(rules, version, move),
    ...(summary && { summary: [...summary].slice(0, MAX_SUMMARY_LENGTH).join('') }),
    ...(winners
      ? { result: { winners: addresses(winners) } }
      : {
          notify: Object.fromEntries(notified.map((member) => [member, ''])),
          ...(awaited.includes(me) && { keepsTurn: true }),
        }),
  };
}

/** The most bytes that this move's update can take, whatever the state and the summary. */
export function updateSize<Move>(rules: { version: number }, move: Move, memberCount: number): number {
  const feedIds = Array.from({ length: memberCount }, (_, number) => `@${`${number}`.repeat(43)}=.ed25519`);
  const common = {
    payload: { version: rules.version, move },
    summary: '\u{10000}'.repeat(MAX_SUMMARY_LENGTH),
  };
  return Math.max(
    byteSize({ ...common, result: { winners: feedIds } }),
    byteSize({
      ...common,
      notify: Object.fromEntries(feedIds.slice(1).map((id) => [id, ''])),
      keepsTurn: true,
    }),
  );
}
