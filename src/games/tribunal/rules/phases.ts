import type { Refusal } from './action.ts';
import { waitingFor } from './attendance.ts';
import { MIN_TO_CONTINUE, MIN_TO_START, type Room, type Round } from './room.ts';
import { passVerdict } from './scoring.ts';
import { indict } from './tally.ts';

export function start(room: Room): Room | Refusal {
  return room.phase === 'lobby' ? openRound(room, MIN_TO_START) : 'wrongPhase';
}

export function next(room: Room): Room | Refusal {
  if (room.phase !== 'scoring') return 'wrongPhase';
  return room.history.length < room.settings.rounds ? openRound(room, MIN_TO_CONTINUE) : finish(room);
}

export function finish(room: Room): Room | Refusal {
  return room.phase === 'finished' ? 'wrongPhase' : { ...room, phase: 'finished', currentRound: null };
}

export function timeUp(room: Room): Room | Refusal {
  return room.currentRound && room.phase !== 'scoring' ? closePhase(room, room.currentRound) : 'wrongPhase';
}

function openRound(room: Room, needed: number): Room | Refusal {
  if (room.players.filter(({ present }) => present).length < needed) return 'tooFewPlayers';
  const drawn = room.docket[room.history.length];
  if (!drawn) return 'noCases';
  const currentRound: Round = {
    number: room.history.length + 1,
    caseId: drawn.id,
    category: drawn.category,
    initialAccused: null,
    defense: null,
    target: null,
    finalAccused: null,
    votes: [],
    tie: null,
    judgements: [],
    awards: [],
  };
  return { ...room, phase: 'caseVoting', currentRound };
}

/** Makes `round` the current one, and closes the phase if it now waits for nobody. */
export function proceed(room: Room, round: Round): Room {
  const updated = { ...room, currentRound: round };
  return waitingFor(updated).length > 0 ? updated : closePhase(updated, round);
}

function closePhase(room: Room, round: Round): Room {
  if (room.phase === 'defense') return takeAsDenial(room, round);
  if (room.phase === 'defenseVoting') {
    const accepts = round.judgements.filter(({ accept }) => accept).length;
    return passVerdict(
      room,
      round,
      2 * accepts > round.judgements.length ? round.target : round.initialAccused,
    );
  }
  const indicted = { ...round, ...indict(room, round) };
  if (indicted.initialAccused === null) return passVerdict(room, indicted, null);
  return { ...room, phase: 'defense', currentRound: indicted };
}

export function takeAsDenial(room: Room, round: Round): Room {
  return passVerdict(room, { ...round, defense: 'deny', target: null, judgements: [] }, round.initialAccused);
}
