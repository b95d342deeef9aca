import { people } from '../../bots/people.ts';
import { viewFor } from '../../rules/view.ts';
import type { Hand, TableView } from '../wire.ts';
import type { OwnCases } from './deal.ts';
import { deadline } from './pacing.ts';
import type { Sitting } from './sitting.ts';

export function viewTable(sitting: Sitting, own: OwnCases, now: number): TableView {
  const { room, online, ready, quote } = sitting;
  const drawn = new Set([...room.history, room.currentRound].map((trial) => trial?.caseId));
  const closesAt = deadline(sitting);
  return {
    game: viewFor(room, null),
    gameId: `${sitting.name}/${sitting.rematches}`,
    packCases: own.cases
      .filter(({ id }) => drawn.has(id))
      .map(({ id, text, title }) => ({ id, text, title })),
    offline: people(room).filter((id) => !online.includes(id)),
    ready,
    msLeft: closesAt === null ? null : Math.max(0, closesAt - now),
    quote,
  };
}

export function handOf({ room }: Sitting, seat: string): Hand {
  const isOwn = ({ player }: { player: string }): boolean => player === seat;
  return {
    ownVote: room.currentRound?.votes.find(isOwn) ?? null,
    ownJudgement: room.currentRound?.judgements.find(isOwn) ?? null,
  };
}
