import type { ActionOf, Refusal } from './action.ts';
import { playing } from './attendance.ts';
import { proceed } from './phases.ts';
import type { Room } from './room.ts';
import { passVerdict } from './scoring.ts';

export function vote(room: Room, { player, accused, prediction }: ActionOf<'vote'>): Room | Refusal {
  const round = room.currentRound;
  if (!round || room.phase !== 'caseVoting') return 'wrongPhase';
  const ids = playing(room);
  if (!ids.includes(player)) return 'notPlaying';
  if (accused.length === 0 || accused.length > room.settings.maxAccusations || accused[0] === accused[1]) {
    return 'accusationCount';
  }
  if (accused.includes(player)) return 'namedSelf';
  if (![...accused, prediction].every((id) => ids.includes(id))) return 'namedAbsent';
  return proceed(room, { ...round, votes: cast(room, round.votes, { player, accused, prediction }) });
}

export function defend(room: Room, action: ActionOf<'defend'>): Room | Refusal {
  const { player, defense } = action;
  const round = room.currentRound;
  if (!round || room.phase !== 'defense') return 'wrongPhase';
  if (player !== round.initialAccused) return 'notAccused';
  if (!room.settings.defenses.includes(defense)) return 'defenseNotOffered';
  if (action.defense !== 'deflect') return passVerdict(room, { ...round, defense }, player);

  const { target } = action;
  if (target === player) return 'namedSelf';
  if (!playing(room).includes(target)) return 'namedAbsent';
  return { ...room, phase: 'defenseVoting', currentRound: { ...round, defense, target } };
}

export function judge(room: Room, { player, accept }: ActionOf<'judge'>): Room | Refusal {
  const round = room.currentRound;
  if (!round || room.phase !== 'defenseVoting') return 'wrongPhase';
  if (!playing(room).includes(player)) return 'notPlaying';
  if (player === round.initialAccused) return 'ownDeflection';
  return proceed(room, { ...round, judgements: cast(room, round.judgements, { player, accept }) });
}

/** Replaces the player's earlier ballot. Seat order makes the room the same whoever voted first. */
function cast<Ballot extends { player: string }>(room: Room, ballots: Ballot[], ballot: Ballot): Ballot[] {
  const latestFirst = [ballot, ...ballots];
  return room.players.flatMap(({ id }) => latestFirst.find(({ player }) => player === id) ?? []);
}
