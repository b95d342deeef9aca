import type { ActionOf, Refusal } from './action.ts';
import { aliasFault, aliasKey } from './alias.ts';
import { proceed, takeAsDenial } from './phases.ts';
import { MAX_PLAYERS, type Room, type Round } from './room.ts';
import { passVerdict } from './scoring.ts';

export function join(room: Room, { player: id, alias: typed }: ActionOf<'join'>): Room | Refusal {
  const seated = room.players.find((player) => player.id === id);
  if (seated) return seated.present ? 'alreadyJoined' : withPresence(room, id, true);
  if (room.phase === 'finished') return 'wrongPhase';
  if (room.players.length >= MAX_PLAYERS) return 'roomFull';

  const alias = typed.trim();
  const fault = aliasFault(alias);
  if (fault) return fault;
  const key = aliasKey(alias);
  if (room.players.some((player) => aliasKey(player.alias) === key)) return 'aliasTaken';

  const firstRound = (room.currentRound?.number ?? 0) + 1;
  const player = { id, alias, score: 0, titles: [], optionalPoints: 0, present: true, firstRound };
  return { ...room, players: [...room.players, player] };
}

export function leave(before: Room, { player: id }: ActionOf<'leave'>): Room | Refusal {
  if (!before.players.some((player) => player.id === id && player.present)) return 'notPlaying';
  if (before.phase === 'lobby')
    return { ...before, players: before.players.filter((player) => player.id !== id) };

  const room = withPresence(before, id, false);
  const round = room.currentRound;
  if (!round || room.phase === 'scoring') return room;
  if (id === round.initialAccused) return takeAsDenial(room, round);
  if (id === round.target) return passVerdict(room, { ...round, judgements: [] }, round.initialAccused);
  return proceed(room, room.phase === 'caseVoting' ? withoutAccusationsOf(id, round) : round);
}

function withPresence(room: Room, id: string, present: boolean): Room {
  return {
    ...room,
    players: room.players.map((player) => (player.id === id ? { ...player, present } : player)),
  };
}

function withoutAccusationsOf(id: string, round: Round): Round {
  const votes = round.votes.map((vote) => ({
    ...vote,
    accused: vote.accused.filter((named) => named !== id),
  }));
  return { ...round, votes };
}
