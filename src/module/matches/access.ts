// Which match a request may use, and when.
import type { Match } from '../../matches/match.ts';
import { within } from '../../ssb/calls.ts';
import { CALL_MS } from '../../ssb/peer-service.ts';
import type { Game } from '../catalog.ts';
import { Refusal, type Retry, withPeer } from '../refusal.ts';
import type { Site } from '../site.ts';

/** The first `most` of them. There may be hundreds. */
export function friendsGames({ catalog }: Site, most: number): Game[] {
  const games: Game[] = [];
  for (const game of catalog.values()) if (isForFriends(game) && games.push(game) === most) break;
  return games;
}

export function isForFriends({ ours, friends }: Game): boolean {
  return ours && friends !== undefined;
}

/** Whether to lead the visitor to matches at all. */
export function offersMatches(site: Site): boolean {
  return !site.host.isPublic && site.matches.state !== 'unsupported' && friendsGames(site, 1).length > 0;
}

export function refuseIfPublic({ host }: Site): void {
  if (host.isPublic) throw new Refusal(404, 'unknownPage');
}

/** Waits a few seconds for every match to be known and judged, and rejects if that is not enough. */
function caughtUp({ peer, matches }: Site): Promise<void> {
  return within(
    CALL_MS,
    peer.caughtUp({ privately: true }).then(() => matches.settled()),
  );
}

/** Before anything is sent: waits for the whole log, since only that shows what has been sent already. */
export async function readyToSend(site: Site, retry?: Retry): Promise<void> {
  // A peer that has stopped for a full disk does not answer either.
  if (site.embeddedPeer?.held() === 'diskFull') throw new Refusal(503, 'diskFull', retry);
  await withPeer(caughtUp(site), retry);
  if (site.matches.state === 'unsupported') throw new Refusal(503, 'matchesOff');
}

/** Before matches are shown: gives a peer that is reading its log a few seconds. False if matches may be missing. */
export async function readyToShow(site: Site): Promise<boolean> {
  refuseIfPublic(site);
  if (site.peer.state !== 'unreachable') await caughtUp(site).catch(() => {});
  return site.matches.state === 'ready';
}

/** The same, and has one match's updates loaded. If the cache has lost them, the log is read again for them. */
export async function readyToOpen(site: Site, id: string): Promise<boolean> {
  const match = (await readyToShow(site)) && site.matchList.find(id);
  if (match) site.matches.open(match);
  return site.matches.state === 'ready' || (Boolean(match) && readyToShow(site));
}

export function findMatch(site: Site, id: string): Match {
  refuseIfPublic(site);
  const match = site.matchList.find(id);
  if (!match) throw new Refusal(404, 'unknownMatch');
  return match;
}

/** The feed ids of everyone but the user, those who have left included. */
export function otherMembers({ peer }: Site, { members }: Match): string[] {
  return members.filter((id) => id !== peer.id);
}

export function isBlocked({ peer }: Site, id: string): boolean {
  return peer.people.relationTo(id) === 'blocking';
}

/** The match's game, unless this module lacks it, or it is not for that many people. */
export function gameOfMatch(site: Site, { game: id, members }: Match): Game | undefined {
  const game = site.catalog.get(id);
  return game && fitsGame(game, members.length) ? game : undefined;
}

export function fitsGame({ ours, friends }: Game, people: number): boolean {
  return ours && friends !== undefined && people >= friends.min && people <= friends.max;
}
