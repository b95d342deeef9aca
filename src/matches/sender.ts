// All that the user's peer adds to a match: an invitation and its inbox notice, moves, talk, claims, reminders and
// leaving. Each is published once, and one match's go one at a time, so that each is checked against those before it.
import * as v from 'valibot';
import { DAY_MS } from '../games/kit/days.ts';
import type { Language } from '../games/kit/languages.ts';
import {
  type AnyRules,
  checkMove,
  extendLog,
  MovePayload,
  makeUpdate,
  type Summary,
} from '../games/kit/match-rules.ts';
import { byteSize, MAX_UPDATE_BYTES, type SentUpdate, UPDATE_INTERVAL_MS } from '../games/kit/webxdc.ts';
import type { PeerService } from '../ssb/peer-service.ts';
import type { Publish } from '../ssb/publish-once.ts';
import {
  claimableBy,
  creatorOf,
  hasLeft,
  hasMoved,
  isFinishedFor,
  isSilent,
  type Match,
  type WayOut,
  wayOutFor,
} from './match.ts';
import type { MatchList } from './match-list.ts';
import type { Matches } from './matches.ts';
import {
  type Invitation,
  MAX_CLAIMS,
  MAX_LINES,
  MAX_UPDATES,
  makeContent,
  makeNotice,
  matchIdOf,
  type NoticeText,
} from './messages.ts';
import { partName, splitUpdate } from './parts.ts';
import type { Play } from './play.ts';

/** `sent` means that the update is in the log and the index. */
export type Sending = 'sent' | 'left' | 'full' | { waitMs: number } | { refused: string };

export interface SenderOptions {
  peer: PeerService;
  matches: Matches;
  list: MatchList;
  /** Undefined for a game that this module lacks. */
  noticeText(kind: 'invite' | 'remind', match: Match, language: Language): NoticeText | undefined;
  summaryText(match: Match, summary: Summary, language: Language): string | undefined;
  /** Visitors are not the user, so nothing is published unasked either. */
  isPublic: boolean;
}

/** This many updates go at once. Later ones wait for `UPDATE_INTERVAL_MS` each. */
const BURST = 20;
/** An inbox notice that comes later than this after its invitation is no news. */
const NOTICE_DAYS = 7;
const RETRY_MS = 3000;

export class MatchSender {
  readonly #options: SenderOptions;
  /** For each match, the time by which its updates so far would have gone, at the slow rate. */
  readonly #pace = new WeakMap<Match, number>();
  /** The user's invitations whose inbox notice may not have gone. Another module on the same peer sends its own. */
  #untold?: { feed: string; ids: Set<string> };
  #timer?: NodeJS.Timeout;
  #isClosed = false;

  constructor(options: SenderOptions) {
    this.#options = options;
    options.list.onChange((match) => {
      if (!match || this.#untold?.ids.has(match.id)) this.#finishLater(0);
    });
  }

  /** Invites, and then tells the friends in their inbox. The same nonce again repeats nothing. Gives the match's id. */
  async create(invitation: Omit<Invitation, 'kind' | 'at'>): Promise<string> {
    const id = matchIdOf(this.#me, invitation.nonce);
    this.#untoldIds().add(id);
    await this.#publishOnce(id, 'invite', async (publish, match) => {
      if (!match)
        await publish(makeContent({ kind: 'invite', ...invitation, at: Date.now() }), invitation.members);
    });
    // The match can be played without it, and it is tried until it goes.
    await this.#tell(id).catch(() => this.#finishLater(RETRY_MS));
    return id;
  }

  /**
   * Where the peer runs the rules, `sent` holds only what the page intends. The same `id` again publishes nothing, or
   * only the parts that had to wait.
   */
  send(matchId: string, id: string, sent: SentUpdate, language: Language, seen?: number[]): Promise<Sending> {
    const { matches } = this.#options;
    return this.#publishIn(matchId, `update ${id}`, async (publish, match, play): Promise<Sending> => {
      const own = play.sentBy(match.members.indexOf(this.#me));
      if (own.has(id)) return 'sent';
      if (hasLeft(match, this.#me)) return 'left';
      if (isSilent(match, this.#me)) return { refused: 'outOfTime' };
      if (own.size >= MAX_UPDATES) return 'full';
      const rules = matches.rulesOf(match);
      const update = rules ? this.#checked(match, play, rules, sent, language) : sent;
      if ('refused' in update) return update;
      const parts = byteSize(update) > MAX_UPDATE_BYTES ? splitUpdate(update) : undefined;
      const unsent = parts
        ?.filter((part) => !own.has(partName(id, part)))
        .map((part) => ({ kind: 'part' as const, part })) ?? [{ kind: 'update' as const, update }];
      // Its parts have all gone, and did not fit: the page changed it on the way.
      if (unsent.length === 0) return { refused: 'illegal' };
      if (own.size + unsent.length > MAX_UPDATES) return 'full';
      for (const content of unsent) {
        const waitMs = this.#takeTurnToSend(match);
        if (waitMs > 0) return { waitMs };
        await publish(makeContent({ ...content, match: matchId, id, seen, at: Date.now() }), match.members);
      }
      return 'sent';
    });
  }

  /** Lines of talk share the pace of updates. The same `id` again publishes nothing. */
  say(matchId: string, id: string, text: string): Promise<'sent' | 'full' | 'tooFast'> {
    return this.#publishIn(matchId, `say ${id}`, async (publish, match, { talk }) => {
      const me = match.members.indexOf(this.#me);
      if (talk.has(me, id)) return 'sent';
      if ((match.lineCounts[me] ?? 0) >= MAX_LINES) return 'full';
      if (this.#takeTurnToSend(match) > 0) return 'tooFast';
      const line = { id, text, order: talk.nextOrder, at: Date.now() };
      await publish(makeContent({ kind: 'say', match: matchId, ...line }), match.members);
      return 'sent';
    });
  }

  /** Goes on without those who are awaited, if their days have run out. Otherwise nothing is published. */
  claim(matchId: string): Promise<'sent' | 'nobody' | 'full' | { waitMs: number }> {
    return this.#publishIn(matchId, 'claim', async (publish, match, { referee }) => {
      const silent = this.#options.matches.needsUpdate(match) ? [] : claimableBy(match, this.#me);
      if (!referee || silent.length === 0) return 'nobody';
      if ((match.claimCounts[match.members.indexOf(this.#me)] ?? 0) >= MAX_CLAIMS) return 'full';
      const at = Date.now();
      const waitMs = (match.standing.deadline ?? at) - at;
      if (waitMs > 0) return { waitMs };
      await publish(
        makeContent({ kind: 'claim', match: matchId, silent, seen: referee.seen, at }),
        match.members,
      );
      return 'sent';
    });
  }

  /** False, with nothing published, if the user meant to decline or withdraw and it has become too late for that. */
  leave(matchId: string, meant: WayOut = 'leave'): Promise<boolean> {
    return this.#publishOnce(matchId, `leave ${meant}`, async (publish, match) => {
      if (!match || hasLeft(match, this.#me)) return true;
      // The button may be on a page from before a claim, whose win the user must not give away.
      if (match.standing.silent.length > 0 && isFinishedFor(match, this.#me)) return true;
      if (meant !== 'leave' && wayOutFor(match, this.#me) !== meant) return false;
      await publish(makeContent({ kind: 'leave', match: matchId, at: Date.now() }), match.members);
      return true;
    });
  }

  remind(matchId: string, language: Language): Promise<void> {
    return this.#publishOnce(matchId, 'remind', async (publish, match) => {
      if (match) await this.#notify(publish, 'remind', match, this.#options.list.toRemind(match), language);
    });
  }

  close(): void {
    this.#isClosed = true;
    clearTimeout(this.#timer);
  }

  get #me(): string {
    return this.#options.peer.id ?? '';
  }

  /** The update that the rules make of a page's intent, or their refusal. */
  #checked(
    match: Match,
    play: Play,
    rules: AnyRules,
    { payload }: SentUpdate,
    language: Language,
  ): SentUpdate | { refused: string } {
    // A page of the release sent a result with no move.
    if (payload === null) return { refused: 'needless' };
    if (!v.is(MovePayload, payload) || !play.referee) return { refused: 'illegal' };
    if (!play.hasGameToShow()) return { refused: 'ended' };
    const me = match.members.indexOf(this.#me);
    const { log, state } = play.referee.judge();
    const checked = checkMove(rules, state, me, payload.move);
    if (!checked.ok) return { refused: checked.reason };
    const { move } = checked;
    const moves = match.members.map((_, member) => (member === me ? [move] : []));
    const after = rules.state(extendLog(log, { moves, left: [] }), state);
    const key = rules.summary?.(after);
    const summary = key ? this.#options.summaryText(match, key, language) : undefined;
    const update = makeUpdate(rules, { move, after, summary, version: match.rules }, match.members, me);
    return byteSize(update) > MAX_UPDATE_BYTES ? { refused: 'illegal' } : update;
  }

  /** 0 if an update may go now, which is then counted. Otherwise how long to wait. */
  #takeTurnToSend(match: Match): number {
    const now = performance.now();
    const done = Math.max(this.#pace.get(match) ?? 0, now) + UPDATE_INTERVAL_MS;
    const waitMs = Math.ceil(done - now - BURST * UPDATE_INTERVAL_MS);
    if (waitMs <= 0) this.#pace.set(match, done);
    return Math.max(waitMs, 0);
  }

  /** One message for all of them, since each is kept for good. */
  async #notify(
    publish: Publish,
    kind: 'invite' | 'remind',
    match: Match,
    friends: string[],
    language: Language,
  ): Promise<void> {
    const text = this.#options.noticeText(kind, match, language);
    if (!text || friends.length === 0) return;
    const notice = makeNotice(this.#me, friends, text, { match: match.id, isReminder: kind === 'remind' });
    await publish(notice, [this.#me, ...friends]);
  }

  /** Whom the inbox notice of the user's own invitation would still be news to. */
  #untoldFriends(match: Match): string[] {
    const { peer, list } = this.#options;
    if (creatorOf(match) !== this.#me || Date.now() - match.date > NOTICE_DAYS * DAY_MS) return [];
    if (isFinishedFor(match, this.#me) || list.replaced().has(match)) return [];
    return match.members.filter(
      (id, member) =>
        member > 0 &&
        !match.told.includes(member) &&
        !hasMoved(match, id) &&
        !hasLeft(match, id) &&
        peer.people.relationTo(id) !== 'blocking',
    );
  }

  #untoldIds(): Set<string> {
    if (this.#untold?.feed !== this.#me) {
      const untold = this.#options.matches.all().filter((match) => this.#untoldFriends(match).length > 0);
      this.#untold = { feed: this.#me, ids: new Set(untold.map(({ id }) => id)) };
    }
    return this.#untold.ids;
  }

  #tell(id: string): Promise<void> {
    return this.#publishOnce(id, 'tell', async (publish, match) => {
      if (!match) return;
      await this.#notify(publish, 'invite', match, this.#untoldFriends(match), match.language ?? 'en');
      this.#untoldIds().delete(id);
    });
  }

  #giveWay({ id }: Match): Promise<void> {
    return this.#publishOnce(id, 'give way', async (publish, match) => {
      const kept = match && !hasLeft(match, this.#me) && this.#options.list.replaced().get(match);
      if (!kept) return;
      await publish(
        makeContent({ kind: 'leave', match: id, instead: kept.id, at: Date.now() }),
        match.members,
      );
    });
  }

  #finishLater(delayMs: number): void {
    if (this.#options.isPublic || this.#isClosed) return;
    this.#timer ??= setTimeout(() => {
      this.#timer = undefined;
      this.#finishWork().catch(() => this.#finishLater(RETRY_MS));
    }, delayMs);
  }

  /** What the peer owes with nobody asking: the notices that a kill or a failure cut off, and leaving a rematch. */
  async #finishWork(): Promise<void> {
    const { matches, list } = this.#options;
    if (matches.state !== 'ready') return;
    for (const id of [...this.#untoldIds()]) await this.#tell(id);
    for (const match of list.replaced().keys()) if (!hasLeft(match, this.#me)) await this.#giveWay(match);
  }

  /** The same for what needs the match's entries. */
  #publishIn<Result>(
    matchId: string,
    name: string,
    attempt: (publish: Publish, match: Match, play: Play) => Promise<Result>,
  ): Promise<Result> {
    return this.#publishOnce(matchId, name, (publish, match) => {
      const play = match && this.#options.matches.open(match);
      if (!match || !play) throw new Error('The log is being read again');
      return attempt(publish, match, play);
    });
  }

  #publishOnce<Result>(
    matchId: string,
    name: string,
    attempt: (publish: Publish, match: Match | undefined) => Promise<Result>,
  ): Promise<Result> {
    const { peer, matches } = this.#options;
    const me = this.#me;
    return peer.publishOnce({
      name: `${me} ${matchId} ${name}`,
      queue: matchId,
      attempt: async (publish) => {
        await matches.settled();
        // Only the whole log shows what has been sent already.
        if (matches.state !== 'ready' || peer.id !== me) throw new Error('The log is being read again');
        return attempt(publish, matches.find(matchId));
      },
    });
  }
}
