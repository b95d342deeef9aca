// What is worth a remark, the most striking first. A topic names a group of lines in tribunal-commentary.json.
import { convictionsOf, type Hearing, type Ruling } from './summary.ts';

/** `name`, `other` and `names` are seats. */
export interface Topic {
  topic: string;
  name?: number;
  other?: number;
  names?: number[];
  count?: number;
  category?: string;
  /** Happens most rounds, so it may be passed over for variety. */
  routine?: boolean;
}

/** `past` is every round before the one that opens. */
export function openingTopics(past: readonly Hearing[], rounds: number): Topic[] {
  const scores = past.at(-1)?.scores ?? [];
  const leader = only(highest(scores));
  const spotless = only([...scores.keys()].filter((seat) => convictionsOf(seat, past).length === 0));
  return present([
    past.length === 0 && { topic: 'first' },
    past.length === rounds - 1 && { topic: 'last' },
    spotless !== undefined && { topic: 'spotless', name: spotless },
    leader !== undefined && past.length >= rounds / 2 && { topic: 'leader', name: leader },
    { topic: 'opening' },
  ]);
}

/** `hearings` ends with the round whose verdict this is. */
export function verdictTopics(hearings: readonly Hearing[]): Topic[] {
  const { ruling, category } = hearings.at(-1) as Hearing;
  if (!ruling) {
    return [
      { topic: 'silence' },
      { topic: 'dropped', count: hearings.filter((past) => !past.ruling).length },
    ];
  }
  const name = ruling.guilty;
  const titles = convictionsOf(name, hearings);
  const stood = name === ruling.accused;
  const climber = comeback(hearings);
  return present([
    titles.filter((title) => title.category === category).length === 3 && {
      topic: 'specialist',
      name,
      category,
    },
    climber !== undefined && { topic: 'comeback', name: climber },
    deflection(ruling),
    stood && ruling.unanimous && { topic: 'unanimous', name },
    stood && ruling.tied && { topic: 'tie', name },
    hearings.at(-2)?.ruling?.guilty === name && { topic: 'streak', name },
    ruling.defense !== 'deflect' && { topic: ruling.defense, name, routine: true },
    titles.length > 1 && { topic: 'priors', name, count: titles.length, routine: true },
    { topic: 'verdict', name },
  ]);
}

export function endTopic(hearings: readonly Hearing[], scores: readonly number[]): Topic {
  if (hearings.every(({ ruling }) => !ruling)) return { topic: 'acquittal' };
  const winners = highest(scores);
  const name = only(winners);
  if (name === undefined) return { topic: 'shared', names: winners };
  const records = scores.map((_, seat) => convictionsOf(seat, hearings).length);
  const other = only(highest(records));
  if (other === undefined || Math.max(...records) < 3) return { topic: 'winner', name };
  return other === name ? { topic: 'crook', name } : { topic: 'haul', name, other };
}

function deflection({ accused, target, guilty }: Ruling): Topic | false {
  return (
    target !== null && { topic: guilty === accused ? 'backfired' : 'deflected', name: accused, other: target }
  );
}

/** Who has just taken the lead alone, having been last after the second round or a later one. */
function comeback(hearings: readonly Hearing[]): number | undefined {
  const [before, leader] = [-2, -1].map((back) => only(highest(hearings.at(back)?.scores ?? [])));
  if (leader === undefined || leader === before) return undefined;
  const wasLast = ({ scores }: Hearing): boolean =>
    scores[leader] === Math.min(...scores) && !highest(scores).includes(leader);
  return hearings.slice(1, -1).some(wasLast) ? leader : undefined;
}

function highest(bySeat: readonly number[]): number[] {
  const most = Math.max(...bySeat);
  return [...bySeat.keys()].filter((seat) => bySeat[seat] === most);
}

function only(seats: number[]): number | undefined {
  return seats.length === 1 ? seats[0] : undefined;
}

function present(topics: (Topic | false)[]): Topic[] {
  return topics.filter((topic) => topic !== false);
}
