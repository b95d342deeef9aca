// A group is a set of people who have played together, and its table is what their matches add up to. A table is made
// of the matches' standings alone, so it loads none of them, and owes nothing to who is looking.
import { createHash } from 'node:crypto';
import { ascending, bisector, descending } from 'd3-array';
import type { Legacy, Title } from '../games/kit/match-rules.ts';
import type { PeerService } from '../ssb/peer-service.ts';
import { creatorOf, hasMoved, type Match, outcomeFor } from './match.ts';
import type { MatchList } from './match-list.ts';
import type { Matches } from './matches.ts';

export interface HeldTitle {
  title: Title;
  /** Where it was won. It numbers the title's members. */
  match: Match;
}

export interface Place {
  member: string;
  /** From 1. Members with as many wins share one. */
  rank: number;
  wins: number;
  /** How many of the last matches they have won in a row. */
  streak: number;
  /** Oldest first. */
  titles: HeldTitle[];
}

export interface GroupTable {
  /** The matches that count, oldest first. */
  matches: Match[];
  /** The most wins first. */
  places: Place[];
  draws: number;
  /** The last of those matches in each game. */
  lastOf: ReadonlyMap<string, Match>;
}

export type WinRecord = Record<'wins' | 'losses' | 'draws', number>;

const INVITATIONS = bisector(byInvitation);

export class Group {
  readonly id: string;
  /** Feed ids, sorted. */
  readonly members: readonly string[];
  readonly #isJudged: (match: Match) => boolean;
  /** By game, the matches that have not ended, in the order of their invitations. */
  readonly #open = new Map<string, Match[]>();
  readonly #played = new Set<Match>();
  readonly #tables = new Map<string, GroupTable>();

  constructor(members: readonly string[], isJudged: (match: Match) => boolean) {
    this.id = groupIdOf(members);
    this.members = members.toSorted();
    this.#isJudged = isJudged;
  }

  /** Of one game or of all, but only where the rules are on the peer. */
  table(game?: string): GroupTable {
    return this.#tableOf(game, true);
  }

  /** The same for two people, as one of them would tell it, and with the results that pages gave too. */
  recordOf(member: string, game?: string): WinRecord | undefined {
    if (this.members.length > 2) return undefined;
    const { places, draws } = this.#tableOf(game, false);
    const wins = places.find((place) => place.member === member)?.wins ?? 0;
    const losses = places.find((place) => place.member !== member)?.wins ?? 0;
    return wins + losses + draws > 0 ? { wins, losses, draws } : undefined;
  }

  /** The last match of a game that has not ended, unless a later one has been played since. */
  openMatch(game: string): Match | undefined {
    const [open, played] = [this.#open.get(game)?.at(-1), this.table(game).matches.at(-1)];
    return open && played && byInvitation(open, played) < 0 ? undefined : open;
  }

  /** Takes in a match that is new or has changed. True if the table may have changed with it. */
  update(match: Match): boolean {
    const open = this.#open.get(match.game) ?? [];
    this.#open.set(match.game, open);
    const place = INVITATIONS.left(open, match);
    if (match.standing.ending === null) open.splice(place, Number(open[place] === match), match);
    else if (open[place] === match) open.splice(place, 1);
    if (wasPlayed(match)) this.#played.add(match);
    else if (!this.#played.delete(match)) return false;
    this.#tables.clear();
    return true;
  }

  #tableOf(game: string | undefined, onlyJudged: boolean): GroupTable {
    const name = `${onlyJudged} ${game ?? ''}`;
    const counts = (match: Match): boolean =>
      match.game === (game ?? match.game) && (!onlyJudged || this.#isJudged(match));
    const table = this.#tables.get(name) ?? tableOf(this.members, [...this.#played].filter(counts));
    this.#tables.set(name, table);
    return table;
  }
}

export class Groups {
  readonly #peer: PeerService;
  readonly #matches: Matches;
  readonly #list: MatchList;
  readonly #isJudged: (match: Match) => boolean;
  /** Made when it is first needed, and kept current until the log is read anew. */
  #index?: { reading: string; groups: Map<string, Group> };
  #listed?: Group[];

  /** `isJudged` tells whether the peer runs a match's rules. Any other result is only a member's word. */
  constructor(peer: PeerService, matches: Matches, list: MatchList, isJudged: (match: Match) => boolean) {
    this.#peer = peer;
    this.#matches = matches;
    this.#list = list;
    this.#isJudged = isJudged;
    matches.onChange((match) => {
      if (!match || !this.#index || this.#update(this.#index.groups, match)) this.#listed = undefined;
    });
  }

  find(id: string): Group | undefined {
    return this.#groups().get(id);
  }

  of(members: readonly string[]): Group | undefined {
    return this.find(groupIdOf(members));
  }

  /** Those with a table, the one that played last first. Strangers cannot add one by playing among themselves. */
  listed(): Group[] {
    const groups = this.#groups();
    const me = this.#peer.id ?? '';
    const isWelcome = (match: Match): boolean =>
      hasMoved(match, me) ||
      creatorOf(match) === me ||
      (this.#peer.people.relationTo(creatorOf(match)) === 'following' && !!this.#list.find(match.id));
    this.#listed ??= [...groups.values()]
      .flatMap((group) => {
        const { matches } = group.table();
        const last = matches.at(-1);
        return last && matches.some(isWelcome) ? { group, last } : [];
      })
      .sort((one, other) => byInvitation(other.last, one.last))
      .map(({ group }) => group);
    return this.#listed;
  }

  /** What the group's other matches of this game hand on to this one, oldest first, with its numbers for the members. */
  legaciesFor(match: Match): Legacy[] {
    const earlier = this.of(match.members)?.table(match.game).matches ?? [];
    return earlier.flatMap(({ id, members, standing: { legacy } }) => {
      if (!legacy || id === match.id) return [];
      const renumbered = (member: number): number => match.members.indexOf(members[member] ?? '');
      const titles = legacy.titles.map((title) => ({
        ...title,
        member: renumbered(title.member),
        ...('by' in title && { by: renumbered(title.by) }),
      }));
      return { ...legacy, titles };
    });
  }

  #groups(): Map<string, Group> {
    const { reading, state } = this.#matches;
    if (state === 'ready' && this.#index?.reading === reading) return this.#index.groups;
    const groups = new Map<string, Group>();
    for (const match of this.#matches.all()) this.#update(groups, match);
    // Nothing tells of the matches that come while the log is being read.
    this.#index = state === 'ready' ? { reading, groups } : undefined;
    this.#listed = undefined;
    return groups;
  }

  #update(groups: Map<string, Group>, match: Match): boolean {
    const group = groups.get(groupIdOf(match.members)) ?? new Group(match.members, this.#isJudged);
    groups.set(group.id, group);
    return group.update(match);
  }
}

/** The same for the same people, in any order. */
function groupIdOf(members: readonly string[]): string {
  return createHash('sha256').update(members.toSorted().join(' ')).digest('hex').slice(0, 32);
}

/** It came to a result, and at least two people moved in it. */
function wasPlayed({ standing: { ending, moved } }: Match): boolean {
  return (ending === 'decided' || ending === 'botWon') && moved.length >= 2;
}

/** Only what is in the invitations decides, so every peer has the same order. */
function byInvitation(one: Match, other: Match): number {
  return ascending(one.date, other.date) || ascending(one.id, other.id);
}

/** Feed ids. Empty for a draw, and when a bot won. */
export function winnersOf(match: Match): string[] {
  return match.members.filter((id) => outcomeFor(match, id) === 'won').sort();
}

export function titlesOf(match: Match): (HeldTitle & { holder: string })[] {
  const titles = match.standing.legacy?.titles ?? [];
  return titles.map((title) => ({ title, match, holder: match.members[title.member] ?? '' }));
}

function tableOf(members: readonly string[], played: Match[]): GroupTable {
  const matches = played.sort(byInvitation);
  const winners = matches.map(winnersOf);
  const titles = matches.flatMap(titlesOf);
  const totals = members.map((member) => ({
    member,
    wins: winners.filter((ids) => ids.includes(member)).length,
    streak: winners.length - 1 - winners.findLastIndex((ids) => !ids.includes(member)),
    titles: titles.filter(({ holder }) => holder === member),
  }));
  return {
    matches,
    places: totals
      .map((total) => ({ ...total, rank: 1 + totals.filter(({ wins }) => wins > total.wins).length }))
      .sort((one, other) => descending(one.wins, other.wins) || descending(one.streak, other.streak)),
    draws: matches.filter(({ standing }, at) => standing.ending === 'decided' && !winners[at]?.length).length,
    lastOf: new Map(matches.map((match) => [match.game, match])),
  };
}
