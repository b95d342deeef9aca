import type { Player, Room, Round, Vote } from './room.ts';

export interface Count {
  player: string;
  accusers: string[];
}

/** Everyone who was accused: the most accused first, then by seat. */
export function tally(players: readonly Player[], votes: readonly Vote[]): Count[] {
  return players
    .map(({ id }) => ({ player: id, accusers: accusersOf(id, votes) }))
    .filter(({ accusers }) => accusers.length > 0)
    .sort((a, b) => b.accusers.length - a.accusers.length);
}

export function accusersOf(id: string | null, votes: readonly Vote[]): string[] {
  return votes.filter(({ accused }) => accused.some((named) => named === id)).map(({ player }) => player);
}

/** The most accused player. A tie goes to the most titles in the case's category, then to the earliest seat. */
export function indict(room: Room, round: Round): Pick<Round, 'initialAccused' | 'tie'> {
  const counts = tally(room.players, round.votes);
  const between = leaders(counts, ({ accusers }) => accusers.length).map(({ player }) => player);
  const offenders = leaders(
    between,
    (id) =>
      room.history.filter((past) => past.finalAccused === id && past.category === round.category).length,
  );
  return {
    initialAccused: offenders[0] ?? null,
    tie: between.length > 1 ? { between, rule: offenders.length === 1 ? 'titles' : 'seat' } : null,
  };
}

function leaders<Item>(items: Item[], measure: (item: Item) => number): Item[] {
  const most = Math.max(...items.map(measure));
  return items.filter((item) => measure(item) === most);
}
