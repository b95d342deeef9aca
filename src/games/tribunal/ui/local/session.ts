// A game on one device: whose turn it is to hold it, the clock, and the bots' part. No DOM here.
import * as v from 'valibot';
import { botOf } from '../../bots/cast.ts';
import { playBots } from '../../bots/decide.ts';
import { act } from '../../rules/act.ts';
import type { Action } from '../../rules/action.ts';
import { waitingFor } from '../../rules/attendance.ts';
import type { Room } from '../../rules/room.ts';
import { RoomSchema } from '../../rules/room-schema.ts';
import { wholeNumber } from '../../rules/settings.ts';

/** Added to the accused's time, since the votes are still landing when the phase opens. */
const REVEAL_SECONDS = 3;

export interface Session {
  /** Unique to this game. It also names the game among the kept titles. */
  seed: string;
  room: Room;
  /** The words of the pack cases in the docket, so that the game outlives the pack. */
  ownCases: { id: string; text: string; title: string }[];
  /** The people whose turn in this phase ended without a decision. */
  outOfTime: string[];
  /** Of the current turn. Seconds and not a deadline, so that time stands still while the page is closed. */
  secondsLeft: number | null;
}

export const SessionSchema: v.GenericSchema<unknown, Session> = v.object({
  seed: v.string(),
  room: RoomSchema,
  ownCases: v.array(v.object({ id: v.string(), text: v.string(), title: v.string() })),
  outOfTime: v.array(v.string()),
  secondsLeft: v.nullable(wholeNumber(1)),
});

/** The person who decides next. Null when the phase waits for bots alone, or for nobody. */
export function turnOf({ room, outOfTime }: Session): string | null {
  return waitingFor(room).find((id) => !botOf(id) && !outOfTime.includes(id)) ?? null;
}

/** Differs from one person's turn to the next. */
export function turnKey(session: Session): string {
  return `${phaseKey(session.room)} ${turnOf(session)}`;
}

function phaseKey({ phase, currentRound }: Room): string {
  return `${currentRound?.number} ${phase}`;
}

/** An action that the rules refuse, such as a double click's second half, changes nothing. */
export function perform(session: Session, action: Action): Session {
  const result = act(session.room, action);
  return result.ok ? settle(session, result.room) : session;
}

/** Plays a phase that waits for bots alone. People call for it, so that they have time to read. */
export function hearBots(session: Session): Session {
  return settle(session, playBots(session.room, session.seed));
}

/** One second of the current turn. Each person has the whole time to themselves. */
export function tick(session: Session): Session {
  const { secondsLeft, outOfTime, room } = session;
  const turn = turnOf(session);
  if (secondsLeft === null || turn === null) return session;
  if (secondsLeft > 1) return { ...session, secondsLeft: secondsLeft - 1 };
  return settle(session, room, [...outOfTime, turn]);
}

function settle(before: Session, reached: Room, late: string[] = before.outOfTime): Session {
  const peopleWaitedFor = waitingFor(reached).some((id) => !botOf(id));
  const room = peopleWaitedFor ? playBots(reached, before.seed) : reached;
  const session = { ...before, room, outOfTime: phaseKey(room) === phaseKey(before.room) ? late : [] };
  if (turnOf(session) === null) {
    return peopleWaitedFor ? perform(session, { type: 'timeUp' }) : { ...session, secondsLeft: null };
  }
  if (turnKey(session) === turnKey(before)) return session;
  const { timerSeconds } = room.settings;
  const reveal = room.phase === 'defense' ? REVEAL_SECONDS : 0;
  return { ...session, secondsLeft: timerSeconds > 0 ? timerSeconds + reveal : null };
}
