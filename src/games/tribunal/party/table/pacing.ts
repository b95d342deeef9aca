// When a phase ends without anyone ending it: bots, the timer, phones that are gone, and everyone ready.

import { botOf } from '../../bots/cast.ts';
import { playBots } from '../../bots/decide.ts';
import { people } from '../../bots/people.ts';
import { act } from '../../rules/act.ts';
import { waitingFor } from '../../rules/attendance.ts';
import type { Phase, Room } from '../../rules/room.ts';
import { gameSeed, playIfLegal, type Sitting } from './sitting.ts';

const NEVER = Number.POSITIVE_INFINITY;

/** Bots take their time, so that the room can watch the votes land. */
const BOT_DELAY_MS: Partial<Record<Phase, number>> = { caseVoting: 1000, defense: 4000, defenseVoting: 2500 };

/** The accused cannot answer until the screens have shown the votes. */
const VOTES_LANDING_MS = 3000;

/** How long everyone else waits for a phone that is not connected: to decide, and to read a verdict. */
export const PATIENCE_MS = { decision: 90_000, verdict: 10_000 };

/** When the phase closes on what has come in. */
export function deadline({ room, phaseAt, stalledAt }: Sitting): number | null {
  const { timerSeconds } = room.settings;
  const startsAt = phaseAt + (room.phase === 'defense' ? VOTES_LANDING_MS : 0);
  const timeUpAt = timerSeconds > 0 && waitingFor(room).length > 0 ? startsAt + timerSeconds * 1000 : NEVER;
  const patience = room.phase === 'scoring' ? PATIENCE_MS.verdict : PATIENCE_MS.decision;
  return earliest(timeUpAt, (stalledAt ?? NEVER) + patience);
}

export function dueAt(sitting: Sitting): number | null {
  return earliest(deadline(sitting) ?? NEVER, botsDueAt(sitting));
}

export function tick(sitting: Sitting, now: number): Room {
  if (now >= (deadline(sitting) ?? NEVER)) return closeWait(sitting);
  return now >= botsDueAt(sitting) ? playBots(sitting.room, gameSeed(sitting)) : sitting.room;
}

/** Bots were only pretending to think, so their decisions still count. */
export function closeWait(sitting: Sitting): Room {
  if (sitting.room.phase === 'scoring') return playIfLegal(sitting.room, { type: 'next' });
  const room = playBots(sitting.room, gameSeed(sitting));
  return room.phase === sitting.room.phase ? playIfLegal(room, { type: 'timeUp' }) : room;
}

/** What follows from any change: the next round once everyone is ready, and a new step with a new phase. */
export function settle(before: Sitting, changed: Sitting, now: number): Sitting {
  const room = stillReading(changed)?.length === 0 ? closeWait(changed) : changed.room;
  const sitting =
    room.phase === before.room.phase
      ? changed
      : { ...changed, room, step: before.step + 1, phaseAt: now, stalledAt: null, ready: [], quote: null };
  return { ...sitting, stalledAt: isStalled(sitting) ? (sitting.stalledAt ?? now) : null };
}

/** Who holds up the next round. Null while nobody has asked for it, or it cannot start. */
function stillReading({ room, ready }: Sitting): string[] | null {
  if (ready.length === 0 || !act(room, { type: 'next' }).ok) return null;
  return people(room).filter((id) => !ready.includes(id));
}

/** With every phone gone the group is on a break, and nobody is kept waiting. */
function isStalled(sitting: Sitting): boolean {
  const { room, online } = sitting;
  const awaited = stillReading(sitting) ?? waitingFor(room);
  return online.length > 0 && awaited.length > 0 && awaited.every((id) => !botOf(id) && !online.includes(id));
}

function botsDueAt({ room, phaseAt }: Sitting): number {
  return waitingFor(room).some(botOf) ? phaseAt + (BOT_DELAY_MS[room.phase] ?? 0) : NEVER;
}

function earliest(...times: number[]): number | null {
  const first = Math.min(...times);
  return first === NEVER ? null : first;
}
