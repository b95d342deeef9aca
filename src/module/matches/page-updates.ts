// A match's updates as a page that runs its own rules gets and sends them: in an order that never changes, and for an
// .xdc with no feed id in them.
import * as v from 'valibot';
import { APP_ID } from '../../apps/inspect.ts';
import type { Language } from '../../games/kit/languages.ts';
import { MAX_LARGE_UPDATE_BYTES, type SentUpdate } from '../../games/kit/webxdc.ts';
import type { Match } from '../../matches/match.ts';
import { Token, updateOfAtMost } from '../../matches/messages.ts';
import type { UpdatesResponse } from '../../matches/page/wire.ts';
import { PageOrder } from '../../matches/page-order.ts';
import type { Play } from '../../matches/play.ts';
import type { Sending } from '../../matches/sender.ts';
import { extra } from '../../ssb/message.ts';
import type { Site } from '../site.ts';
import { isBlocked } from './access.ts';

export const UPDATES_A_RESPONSE = 500;
export const SENT_BYTES: number = 2 * MAX_LARGE_UPDATE_BYTES;

export const PageSent = v.object({
  id: Token,
  update: updateOfAtMost(MAX_LARGE_UPDATE_BYTES),
  /** The last serial that the page had been handed when it sent this. */
  handed: extra(v.pipe(v.number(), v.minValue(0))),
});
type PageSent = v.InferOutput<typeof PageSent>;

/** What an .xdc knows a member by. `match` is empty when it is played alone. */
export function addressOf(match: string, member: number): string {
  return `${match || 'alone'}-${member}`;
}

const orders = new WeakMap<Play, { order: PageOrder<Play['updates'][number]>; taken: number }>();

function orderOf(site: Site, match: Match, play: Play): PageOrder<Play['updates'][number]> {
  const { members } = match;
  const known = orders.get(play) ?? {
    order: new PageOrder(members.length, {
      folder: site.apps.dataFolder(match.game, match.id),
      me: members.indexOf(site.peer.id ?? ''),
      isBlocked: (member) => isBlocked(site, members[member] ?? ''),
      warn: site.warn,
    }),
    taken: 0,
  };
  orders.set(play, known);
  // Most .xdc games throw on an update that no page sent.
  const wantsLeft = site.catalog.get(match.game)?.xdc?.wantsLeft ?? !isXdc(site, match);
  for (const update of play.updates.slice(known.taken))
    known.order.add(members.indexOf(update.from), update, wantsLeft || !update.left);
  known.taken = play.updates.length;
  return known.order;
}

/** Those after a serial. `total` is the last serial that there is to hand over. Undefined while the log is read again. */
export function readUpdates(
  site: Site,
  match: Match,
  after: number,
): Pick<UpdatesResponse, 'updates' | 'total'> | undefined {
  const play = site.matches.open(match);
  if (!play) return undefined;
  const { updates, total } = orderOf(site, match, play).read(after, UPDATES_A_RESPONSE);
  const names = namesIn(site, match);
  const toPage = new Map(match.members.map((id, member) => [id, names[member] ?? '']));
  return {
    updates: updates.map(([serial, { seen: _, ...update }]) => ({
      ...renamed(update, toPage),
      from: toPage.get(update.from) ?? '',
      serial,
    })),
    total,
  };
}

/** After `waitMs`, the same again goes on where it stopped. */
export async function sendPageUpdate(
  site: Site,
  match: Match,
  { id, update, handed }: PageSent,
  language: Language,
): Promise<Sending> {
  if (site.matches.rulesOf(match)) return site.matchSender.send(match.id, id, update, language);
  const play = site.matches.open(match);
  if (!play) throw new Error('The log is being read again');
  const toLog = new Map(namesIn(site, match).map((name, member) => [name, match.members[member] ?? '']));
  const seen = handed ? orderOf(site, match, play).seenAt(handed) : undefined;
  return site.matchSender.send(match.id, id, renamed(update, toLog), language, seen);
}

/** The members whose updates have not come, and keep those of others from the page. */
export function awaitedMembers(site: Site, match: Match): string[] {
  const play = site.matches.rulesOf(match) ? undefined : site.matches.open(match);
  return play
    ? orderOf(site, match, play)
        .awaited()
        .map((member) => match.members[member] ?? '')
    : [];
}

/** The list of matches counts updates as the log has them, with any that no page is handed. */
export function countSeen(site: Site, match: Match, serial: number): number {
  const play = site.matches.rulesOf(match) ? undefined : site.matches.open(match);
  const hasAll = play && serial >= orderOf(site, match, play).read(serial, 0).total;
  return hasAll ? match.standing.updates : serial;
}

/** An added game may be removed while its page's request is being answered. */
function isXdc({ catalog }: Site, { game }: Match): boolean {
  return APP_ID.test(game) || catalog.get(game)?.xdc !== undefined;
}

function namesIn(site: Site, match: Match): string[] {
  return isXdc(site, match) ? match.members.map((_, member) => addressOf(match.id, member)) : match.members;
}

/** With the members that it notifies or names as winners under their other names. Anyone else is left out. */
function renamed<Update extends SentUpdate>(update: Update, names: ReadonlyMap<string, string>): Update {
  const { notify, result } = update;
  const notified = Object.entries(notify ?? {}).flatMap(([name, text]) => {
    const other = name === '*' ? name : names.get(name);
    return other === undefined ? [] : [[other, text]];
  });
  return {
    ...update,
    ...(notify && { notify: Object.fromEntries(notified) }),
    ...(result && {
      result: { winners: [...new Set(result.winners)].flatMap((name) => names.get(name) ?? []) },
    }),
  };
}
