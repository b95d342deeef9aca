// The forms round a match: starting one, a rematch, leaving, reminding, and following a member.
import { createHash, randomUUID } from 'node:crypto';
import type { Context } from 'koa';
import type { Match } from '../../matches/match.ts';
import { DAYS, type Days, DEFAULT_DAYS } from '../../matches/messages.ts';
import { parsePeerAddress } from '../../ssb/address.ts';
import { canReceive } from '../../ssb/private-messages.ts';
import { type Fields, readFields, textField } from '../body.ts';
import type { Game } from '../catalog.ts';
import { Refusal, type Retry, withPeer } from '../refusal.ts';
import { type Site, visitOf } from '../site.ts';
import { MATCHES_PATH, matchLink, matchPartLink, withQuery } from '../views/layout.tsx';
import {
  findMatch,
  fitsGame,
  gameOfMatch,
  isBlocked,
  isForFriends,
  otherMembers,
  readyToSend,
} from './access.ts';
import { sendApp } from './travel.ts';

export async function newMatch(ctx: Context, site: Site): Promise<void> {
  const fields = await readFields(ctx);
  const game = site.catalog.get(textField(fields, 'game'));
  if (!game) throw new Refusal(400, 'unknownGame');
  if (!isForFriends(game)) throw new Refusal(400, 'notForFriends');
  const friends = parseFriends(fields);
  if (!fitsGame(game, friends.length + 1)) throw new Refusal(400, 'memberCount');
  // The form carries a token, so that a double tap or a retry starts one match.
  const token = textField(fields, 'token') || randomUUID();
  const days = parseDays(fields);
  const retry = { action: ctx.path, fields: { game: game.id, with: friends, token, days: String(days) } };
  await readyToSend(site, retry);
  await invite(ctx, site, { game, friends, token, days }, retry);
}

/** Leads to the open match of this one's line, or else starts the next. */
export async function rematch(ctx: Context, site: Site): Promise<void> {
  const { match, retry } = await readMatchForm(ctx, site);
  const game = gameOfMatch(site, match);
  if (!game) throw new Refusal(400, 'notForFriends');
  const line = site.matchList.lineOf(match);
  // A page that runs its own rules may never say that its game has ended.
  const mayBeOpen = (each: Match): boolean => each !== match || game.server.match !== undefined;
  const open = line.find((each) => mayBeOpen(each) && site.matchList.goesOn(each));
  if (open) return ctx.redirect(matchLink(open));
  const [last = match] = line;
  // The user's own earlier rematch of it, which gave way, has had that token.
  const earlier = [...site.matchList.replaced().keys()].filter(({ rematchOf }) => rematchOf === last.id);
  const token = [last, ...earlier].map(({ id }) => id).join();
  await invite(
    ctx,
    site,
    { game, friends: otherMembers(site, last), token, days: last.days, rematchOf: last.id },
    retry,
  );
}

/** A button that promised Decline or Withdraw never costs a loss. If it now would, the user is asked again. */
export async function leaveMatch(ctx: Context, site: Site): Promise<void> {
  const { match, as, retry } = await readMatchForm(ctx, site);
  const meant = as === 'decline' || as === 'withdraw' ? as : 'leave';
  const hasLeft = await withPeer(site.matchSender.leave(match.id, meant), retry);
  ctx.redirect(hasLeft ? MATCHES_PATH : withQuery('/games/leave-match', { match: match.id, as }));
}

export async function remind(ctx: Context, site: Site): Promise<void> {
  const { match, retry } = await readMatchForm(ctx, site);
  if (!gameOfMatch(site, match)) throw new Refusal(400, 'notForFriends');
  await withPeer(site.matchSender.remind(match.id, visitOf(ctx, site).language), retry);
  ctx.redirect(matchPartLink(match, 'match'));
}

export async function followMember(ctx: Context, site: Site): Promise<void> {
  const { match, retry, member } = await readMatchForm(ctx, site);
  if (!match.members.includes(member) || member === site.peer.id) throw new Refusal(400, 'badPeer');
  // The button may be on a page from before a block.
  if (isBlocked(site, member)) throw new Refusal(400, 'blockedFriend');
  await withPeer(site.peer.setRelation(member, 'following'), retry);
  ctx.redirect(matchLink(match));
}

export async function readMatchForm(
  ctx: Context,
  site: Site,
): Promise<{ match: Match; member: string; as: string; retry: Retry }> {
  const fields = await readFields(ctx);
  const [id = '', member = '', as = ''] = ['match', 'member', 'as'].map((name) => textField(fields, name));
  const retry = { action: ctx.path, fields: { match: id, member, as } };
  await readyToSend(site, retry);
  return { match: findMatch(site, id), member, as, retry };
}

export function parseDays(fields: Fields): Days {
  const [given = '', ...more] = fields('days');
  const days = given === '' ? DEFAULT_DAYS : DAYS.find((each) => each === given || String(each) === given);
  if (!days || more.length > 0) throw new Refusal(400, 'badDays');
  return days;
}

/** The box for pasting an id may be empty. */
function parseFriends(fields: Fields): string[] {
  const given = fields('with')
    .flat()
    .filter((text) => typeof text !== 'string' || text.trim() !== '');
  const friends = given.map((text) => {
    const id = typeof text === 'string' ? parsePeerAddress(text)?.id : undefined;
    if (!id) throw new Refusal(400, 'badPeer');
    return id;
  });
  if (new Set(friends).size < friends.length) throw new Refusal(400, 'repeatedFriend');
  return friends;
}

export interface Offer {
  game: Game;
  friends: string[];
  token: string;
  days: Days;
  rematchOf?: string;
}

/** The same offer again is the same match, and a form that is changed and sent again is another. */
export function nonceOf({ game, friends, token, days }: Offer): string {
  return idOf(token, game.id, ...friends, days);
}

/** A short name for a message, made of all that tells it from another. */
export function idOf(...parts: (string | number)[]): string {
  return createHash('sha256').update(parts.join()).digest('base64url').slice(0, 22);
}

export async function invite(ctx: Context, site: Site, offer: Offer, retry: Retry): Promise<void> {
  const { game, friends, days, rematchOf } = offer;
  const me = site.peer.id ?? '';
  if (friends.includes(me)) throw new Refusal(400, 'ownPeer');
  if (!friends.every(canReceive)) throw new Refusal(400, 'badPeer');
  if (friends.some((id) => isBlocked(site, id))) throw new Refusal(400, 'blockedFriend');
  const app = game.added && (await withPeer(sendApp(site, game.added), retry));
  const creating = site.matchSender.create({
    ...{ nonce: nonceOf(offer), game: game.id, members: [me, ...friends], rematchOf, days, app },
    rules: game.server.match?.version,
    language: visitOf(ctx, site).language,
  });
  ctx.redirect(matchLink({ game: game.id, id: await withPeer(creating, retry) }));
}
