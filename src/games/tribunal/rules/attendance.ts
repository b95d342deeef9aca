import type { Room } from './room.ts';

/** Who can act and be named in the current round, in seat order. */
export function playing({ players, currentRound }: Room): string[] {
  const number = currentRound?.number ?? 0;
  return players.filter(({ present, firstRound }) => present && firstRound <= number).map(({ id }) => id);
}

/** Whose decision the phase still needs, in seat order. */
export function waitingFor(room: Room): string[] {
  const { phase, currentRound: round } = room;
  if (!round) return [];
  const ids = playing(room);
  const missingFrom = (cast: { player: string }[]): string[] =>
    ids.filter((id) => !cast.some(({ player }) => player === id));
  // A player who is left alone has nobody to accuse.
  if (phase === 'caseVoting') return ids.length > 1 ? missingFrom(round.votes) : [];
  if (phase === 'defense') return ids.filter((id) => id === round.initialAccused);
  if (phase === 'defenseVoting')
    return missingFrom(round.judgements).filter((id) => id !== round.initialAccused);
  return [];
}
