// The private messages that a match is made of. docs/matches.md describes them, and test/released/ has samples.
import { createHash } from 'node:crypto';
import * as v from 'valibot';
import { LANGUAGES } from '../games/kit/languages.ts';
import { byteSize, MAX_UPDATE_BYTES, type SentUpdate } from '../games/kit/webxdc.ts';
import { BlobId } from '../ssb/blobs.ts';
import { extra, FeedId, onOneLine, Time } from '../ssb/message.ts';
import { Part } from './parts.ts';

export const MATCH_TYPE = 'gameMatch';
export const MATCH_VERSION = 1;
/** A claim, or a part of an update, can change a result. A release that cannot read one must ask its player to update. */
const SECOND_VERSION = 2;
const SECOND_KINDS: unknown[] = ['claim', 'part'];
/** A private message reaches no more. */
export const MAX_MEMBERS = 7;
/** From one member in one match. A feed keeps every message for good. */
export const MAX_UPDATES = 2000;
/** The same for lines of talk and for claims. Each has a cap of its own, so that neither can use up a match. */
export const MAX_LINES = 500;
export const MAX_CLAIMS = 50;
/** In code points. */
export const MAX_LINE_LENGTH = 500;
/** Above the `order` of any honest line. */
export const MAX_ORDER = MAX_MEMBERS * MAX_LINES;

/** How many days a move may take. */
export const DAYS = [1, 3, 7, 14] as const;
export type Days = (typeof DAYS)[number];
export const DEFAULT_DAYS: Days = 7;

export const MatchId = v.pipe(v.string(), v.regex(/^[0-9a-f]{32}$/));
export const Token = v.pipe(v.string(), v.regex(/^[\w-]{1,64}$/));

const Count = v.pipe(v.number(), v.safeInteger(), v.minValue(0));

/** A line of talk, as it is sent and shown. */
export const LineText: v.GenericSchema<string> = v.pipe(
  v.string(),
  v.transform(onOneLine),
  v.nonEmpty(),
  v.check((text) => [...text].length <= MAX_LINE_LENGTH),
);

/** A page of the game's own, with a query or a fragment. */
const INSIDE_GAME = /^(\.\/)?([\w-][\w.-]*\/)*([\w-][\w.-]*)?([?#][^\p{Cc}]*)?$/u;

/** Keeps only the fields that a sender may set, so that nobody can claim `from`, `left` or a serial. */
export const UpdateFields: v.GenericSchema<unknown, SentUpdate> = v.object({
  payload: v.unknown(),
  info: extra(v.string()),
  document: extra(v.string()),
  summary: extra(v.string()),
  href: extra(v.pipe(v.string(), v.regex(INSIDE_GAME))),
  notify: extra(v.record(v.string(), v.string())),
  keepsTurn: extra(v.boolean()),
  result: extra(v.object({ winners: v.array(v.string()) })),
});

export function updateOfAtMost(bytes: number): v.GenericSchema<unknown, SentUpdate> {
  return v.pipe(
    v.unknown(),
    v.check((update) => byteSize(update) <= bytes),
    UpdateFields,
  );
}

/** One that fits in a message. */
export const UpdateSchema: v.GenericSchema<unknown, SentUpdate> = updateOfAtMost(MAX_UPDATE_BYTES);

/** For each member, how many of their updates had been handed to the sender's page. */
const Seen = extra(v.pipe(v.array(Count), v.maxLength(MAX_MEMBERS)));

/** An added game, as its invitation describes it. Without `blob` and `key`, its sender's peer could not carry it. */
export const SentApp = v.object({
  name: v.pipe(v.string(), v.maxLength(200)),
  /** Of its file, in bytes. */
  size: Count,
  blob: extra(BlobId),
  key: extra(v.pipe(v.string(), v.regex(/^[\w-]{43}$/))),
});
export type SentApp = v.InferOutput<typeof SentApp>;

const Invitation = v.object({
  kind: v.literal('invite'),
  nonce: Token,
  game: v.pipe(v.string(), v.regex(/^[A-Za-z0-9]{1,64}$/)),
  /** The creator first. */
  members: v.pipe(
    v.array(FeedId),
    v.minLength(2),
    v.maxLength(MAX_MEMBERS),
    v.check((members) => new Set(members).size === members.length),
  ),
  rematchOf: v.optional(MatchId),
  app: extra(SentApp),
  /** The version of the game's rules, where the peer runs them. Without it, 1. */
  rules: v.optional(v.pipe(v.number(), v.safeInteger(), v.minValue(1))),
  days: extra(v.picklist(DAYS)),
  at: extra(Time),
  /** That of the inbox notice, which may have to be written after a restart. */
  language: extra(v.picklist(LANGUAGES)),
});
export type Invitation = v.InferOutput<typeof Invitation>;

const Content = v.variant('kind', [
  Invitation,
  v.object({
    kind: v.literal('update'),
    match: MatchId,
    id: Token,
    update: UpdateSchema,
    seen: Seen,
    at: extra(Time),
  }),
  // `instead` is the rematch that this one gives way to.
  v.object({ kind: v.literal('leave'), match: MatchId, instead: extra(MatchId), at: extra(Time) }),
  v.object({
    kind: v.literal('say'),
    match: MatchId,
    id: Token,
    text: LineText,
    // One more than that of any line which its author had, so that no clock puts an answer before its question.
    order: v.fallback(v.pipe(Count, v.maxValue(MAX_ORDER)), 0),
    at: extra(Time),
  }),
]);

const Claim = v.object({
  kind: v.literal('claim'),
  match: MatchId,
  /** By their places among the members. */
  silent: v.pipe(v.array(Count), v.minLength(1), v.maxLength(MAX_MEMBERS)),
  /** How many of each member's moves its author had. Leaving counts as a member's last one. */
  seen: v.pipe(v.array(Count), v.maxLength(MAX_MEMBERS)),
  at: Time,
});

const SecondContent = v.variant('kind', [
  Claim,
  v.object({ kind: v.literal('part'), match: MatchId, id: Token, part: Part, seen: Seen, at: extra(Time) }),
]);
export type MatchContent = v.InferOutput<typeof Content | typeof SecondContent>;

/** A `gameMatch` message's content. One of a later version is read as `unreadable`. */
export const MatchMessage = v.union([
  v.pipe(
    v.looseObject({ version: v.literal(MATCH_VERSION) }),
    v.transform((content): unknown => content),
    Content,
  ),
  v.pipe(
    v.looseObject({ version: v.literal(SECOND_VERSION) }),
    v.transform((content): unknown => content),
    SecondContent,
  ),
  v.pipe(
    v.object({
      version: v.pipe(v.number(), v.gtValue(MATCH_VERSION)),
      match: MatchId,
      kind: v.optional(v.unknown()),
    }),
    v.check(({ version, kind }) => version !== SECOND_VERSION || !SECOND_KINDS.includes(kind)),
    v.transform(({ match }) => ({ kind: 'unreadable' as const, match })),
  ),
]);
export type MatchMessage = v.InferOutput<typeof MatchMessage>;

export function makeContent(content: MatchMessage): object {
  const known = SECOND_KINDS.includes(content.kind) ? SECOND_VERSION : MATCH_VERSION;
  const version = content.kind === 'unreadable' ? Number.MAX_SAFE_INTEGER : known;
  return { type: MATCH_TYPE, version, ...content };
}

/** The creator is part of the id, so nobody can invite to another's match. A message's key is not: a repair changes it. */
export function matchIdOf(creator: string, nonce: string): string {
  return createHash('sha256').update(`${creator} ${nonce}`).digest('hex').slice(0, 32);
}

/** An ordinary private message, as Oasis shows in its inbox. `gameMatch` lets the sender find it again. */
export const InboxNotice = v.object({
  to: v.pipe(v.array(FeedId), v.maxLength(MAX_MEMBERS)),
  sentAt: v.pipe(v.string(), v.transform(Date.parse), Time),
  gameMatch: v.object({ match: MatchId, isReminder: v.boolean() }),
});

export type InboxNotice = v.InferOutput<typeof InboxNotice>;

export interface NoticeText {
  subject: string;
  /** Markdown. */
  text: string;
}

export function makeNotice(
  from: string,
  to: readonly string[],
  { subject, text }: NoticeText,
  gameMatch: InboxNotice['gameMatch'],
): object {
  return {
    type: 'post',
    private: true,
    from,
    to,
    subject,
    text,
    sentAt: new Date().toISOString(),
    gameMatch,
  };
}
