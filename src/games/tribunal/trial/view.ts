// What one member may know of a trial. The page is given this, never the trial, whose log holds everyone's ballots.

import type { Legacy } from '../../kit/match-rules.ts';
import type { WrittenCase } from '../rules/lines.ts';
import type { Player, Room } from '../rules/room.ts';
import { type View, viewFor } from '../rules/view.ts';
import { type Close, closedOutIn, isClosed } from './closes.ts';
import { type Heard, heardIn, titlesBrought } from './legacy.ts';
import { linesOf, type TrialLine, unreadLinesOf } from './lines.ts';
import { type Charge, type DecidingPhase, type MoveOf, movesOfType, type Title } from './moves.ts';
import { awaitedMembers, chargeOf, closeFor, hasVoidAnswer, pointsOf, type Trial } from './trial.ts';

export interface CaseView {
  id: string;
  category: string;
  /** The words of a case that a member wrote. `hidden` if the viewer blocks them. */
  own?: WrittenCase | 'hidden';
  /** The case as it stands, as a round of the whole trial. */
  now: View;
  /** The same, as each of the phases that have ended began. */
  before: Partial<Record<DecidingPhase, View>>;
  charge: Charge;
  lines: TrialLine[];
  /** The evidence that was not read in court. Empty until the trial is over. */
  unread: TrialLine[];
}

export type Attendance = 'awaited' | 'done' | 'closedOut' | 'left' | 'outOfTime' | 'bot';

export interface TrialPlayer {
  id: string;
  /** The id, until the page puts in the name that its peer knows. */
  alias: string;
  attendance: Attendance;
  /** From earlier trials, oldest first. */
  titles: Title[];
}

export interface TrialView {
  viewer: string;
  phase: Trial['phase'];
  players: TrialPlayer[];
  cases: CaseView[];
  /** The cases that wait for the viewer. */
  due: number[];
  /** Who opens the trial and closes its phases. */
  closer: string | null;
  /** The close that the viewer may send now. */
  close: MoveOf<'close'> | null;
  /** Who opened it. -1 until then. */
  opener: number;
  closes: Close[];
  /** The phase has been closed, but an answer that the close counts has not reached this peer. */
  isCatchingUp: boolean;
  hasVoidAnswer: boolean;
  /** The whole trial as one finished game. Null until then. */
  result: View | null;
  /** What the viewer should leave out, if it is for them to open the trial. */
  heard: Heard;
  /** The cases that the viewer may take up as they open the trial, or else those that they have offered. */
  offered: WrittenCase[];
}

/** The last four are those of `ViewContext`. */
export function trialView(
  trial: Trial,
  member: number,
  blocked: readonly number[] = [],
  replaced: readonly Trial[] = [],
  earlier: () => readonly Legacy[] = () => [],
  outOfTime: readonly number[] = [],
): TrialView {
  const { phase, closes, closer, log } = trial;
  const viewer = String(member);
  const awaited = awaitedMembers(trial);
  const closedOut = closedOutIn(phase === 'setUp' || phase === 'finished' ? 'defenseVoting' : phase, closes);
  const attendanceOf = (number: number): Attendance => {
    if (number >= log.moves.length) return 'bot';
    if (log.left[number]) return outOfTime.includes(number) ? 'outOfTime' : 'left';
    if (closedOut.includes(number)) return 'closedOut';
    return awaited.includes(number) ? 'awaited' : 'done';
  };
  const hidesOpener = blocked.includes(trial.opener);
  const titles = titlesBrought(trial, blocked, earlier);
  const players = trial.players.map((id, number) => ({
    id,
    alias: id,
    attendance: attendanceOf(number),
    titles: titles[number] ?? [],
  }));
  const viewOf = (room: Room, index: number): View => viewFor(asRound(trial, players, room, index), viewer);
  return {
    viewer,
    phase,
    players,
    cases: trial.cases.map(({ id, category, own, room, before }, index) => ({
      id,
      category,
      own: own && hidesOpener ? 'hidden' : own,
      now: viewOf(room, index),
      before: Object.fromEntries(Object.entries(before).map(([name, was]) => [name, viewOf(was, index)])),
      charge: chargeOf(room, index),
      lines: linesOf(trial, index, member, blocked),
      unread: unreadLinesOf(trial, index, member, blocked),
    })),
    due: trial.due[member] ?? [],
    closer: closer === null ? null : String(closer),
    close: closeFor(trial, member),
    opener: trial.opener,
    closes,
    isCatchingUp: phase !== 'setUp' && phase !== 'finished' && isClosed(phase, closes),
    hasVoidAnswer: hasVoidAnswer(trial, member),
    result: resultOf(trial, players, viewer),
    heard: heardIn(phase === 'setUp' && member === closer ? earlier() : []),
    offered: phase === 'setUp' ? offeredCases(trial, member, blocked, replaced) : [],
  };
}

function offeredCases(
  { log, closer }: Trial,
  viewer: number,
  blocked: readonly number[],
  replaced: readonly Trial[],
): WrittenCase[] {
  const fromOthers = log.moves.filter((_, member) => member !== viewer && !blocked.includes(member));
  const sent =
    viewer === closer
      ? [...fromOthers, ...replaced.flatMap((other) => other.log.moves)]
      : [log.moves[viewer] ?? []];
  return movesOfType(sent.flat(), 'case').flatMap(({ text, title, packText }) =>
    packText ? [] : { text, title },
  );
}

/** The id under which a carried title's words are looked up. */
export function titleId(title: Title): string {
  return 'caseId' in title ? title.caseId : `carried ${title.text}`;
}

/**
 * A case's room, numbered as a round of the trial and with the players in the same order in every case. Points and
 * titles add up only once the trial is over, so that no verdict is known before the show.
 */
function asRound(trial: Trial, players: readonly TrialPlayer[], room: Room, index: number): Room {
  const soFar = trial.phase === 'finished' ? [...trial.cases.slice(0, index), { room }] : [];
  const number = index + 1;
  return {
    ...room,
    settings: { ...room.settings, rounds: trial.cases.length },
    players: players.map(({ id, alias, titles }): Player => {
      const carried = titles.map((title) => ({ caseId: titleId(title), round: 0 }));
      const won = soFar.flatMap(({ room: { history } }, earlier) =>
        history
          .filter(({ finalAccused }) => finalAccused === id)
          .map(({ caseId }) => ({ caseId, round: earlier + 1 })),
      );
      const score = pointsOf(id, soFar);
      return {
        id,
        alias,
        score,
        titles: [...carried, ...won],
        optionalPoints: 0,
        present: true,
        firstRound: 1,
      };
    }),
    currentRound: room.currentRound && { ...room.currentRound, number },
    history: soFar.flatMap(({ room: { history } }, earlier) =>
      history.map((outcome) => ({
        ...outcome,
        number: earlier + 1,
        scores: players.map(({ id }) => pointsOf(id, soFar.slice(0, earlier + 1))),
      })),
    ),
  };
}

function resultOf(trial: Trial, players: readonly TrialPlayer[], viewer: string): View | null {
  const last = trial.cases.at(-1);
  if (!last || trial.phase !== 'finished') return null;
  const room = asRound(trial, players, last.room, trial.cases.length - 1);
  return viewFor({ ...room, phase: 'finished', currentRound: null }, viewer);
}
