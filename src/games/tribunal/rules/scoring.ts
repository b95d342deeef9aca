import type { Award, Cause, Outcome, Player, Room, Round } from './room.ts';
import type { Settings } from './settings.ts';
import { accusersOf } from './tally.ts';

const POINTS = { accusation: 2, prediction: 1, deflection: 2 };

/** Hands out the title and the points, and enters the round in the history. */
export function passVerdict(room: Room, tried: Round, finalAccused: string | null): Room {
  const round = { ...tried, finalAccused, awards: awardsFor(tried, finalAccused, room.settings) };
  const players = room.players.map((player) => reward(player, round));
  const { votes, judgements, awards, ...trial } = round;
  const outcome: Outcome = {
    ...trial,
    voters: votes.map(({ player }) => player),
    accusers: accusersOf(round.initialAccused, votes),
    scores: players.map(({ score }) => score),
  };
  return { ...room, phase: 'scoring', players, currentRound: round, history: [...room.history, outcome] };
}

function awardsFor(round: Round, guilty: string | null, settings: Settings): Award[] {
  const { votes, initialAccused, defense } = round;
  if (guilty === null || initialAccused === null) return [];
  const points = { ...POINTS, admission: settings.admitPoints, title: settings.titlePoints };
  const give = (cause: Cause, ids: string[]): Award[] =>
    points[cause] > 0 ? ids.map((player) => ({ player, cause, points: points[cause] })) : [];
  const prophets = votes.filter(({ prediction }) => prediction === guilty).map(({ player }) => player);
  return [
    ...give('accusation', accusersOf(guilty, votes)),
    ...give('prediction', prophets),
    ...give('deflection', guilty === initialAccused ? [] : [initialAccused]),
    ...give('admission', defense === 'admit' ? [guilty] : []),
    ...give('title', [guilty]),
  ];
}

function reward(player: Player, { awards, finalAccused, caseId, number }: Round): Player {
  const own = awards.filter((award) => award.player === player.id);
  return {
    ...player,
    score: player.score + sumPoints(own),
    optionalPoints: player.optionalPoints + sumPoints(own.filter(({ cause }) => !(cause in POINTS))),
    titles: player.id === finalAccused ? [...player.titles, { caseId, round: number }] : player.titles,
  };
}

export function sumPoints(awards: readonly Award[]): number {
  return awards.reduce((sum, { points }) => sum + points, 0);
}

/** Equal totals share a rank: 1, 1, 3. */
export function rankOf(score: number, players: readonly Player[]): number {
  return 1 + players.filter((other) => other.score > score).length;
}

/** Points a round, in thousandths. Counting ten rounds at least keeps one lucky round off the top. */
export function hallScore({ score, optionalPoints }: Player, roundsPlayed: number): number {
  return Math.round((1000 * (score - optionalPoints)) / Math.max(roundsPlayed, 10));
}
