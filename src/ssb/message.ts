import * as v from 'valibot';

/** A message whose envelope is sound. Until a schema has passed it, `content` is whatever its author chose. */
export interface Message<Content = unknown> {
  key: string;
  author: string;
  sequence: number;
  /** The time that the author says it was written. NaN if that is no number. */
  claimed: number;
  /** When it reached this peer. */
  arrived: number;
  /** It was encrypted for this user, so other peers cannot read it. */
  isPrivate: boolean;
  /** A string when it is ciphertext. */
  content: Content;
}

export const FeedId = v.pipe(v.string(), v.regex(/^@[A-Za-z0-9+/]{42}[AEIMQUYcgkosw048]=\.ed25519$/));

/** A date inside a message's content, where a repair of the feed leaves it alone. */
export const Time = v.pipe(v.number(), v.minValue(0), v.maxValue(8.64e15));

const Envelope = v.object({
  key: v.string(),
  timestamp: v.optional(v.number()),
  value: v.object({
    author: v.string(),
    sequence: v.number(),
    timestamp: v.optional(v.unknown()),
    content: v.unknown(),
    private: v.optional(v.unknown()),
  }),
});

export function parseMessage(item: unknown): Message | null {
  if (!v.is(Envelope, item)) return null;
  const { author, sequence, timestamp, content } = item.value;
  return {
    key: item.key,
    author,
    sequence,
    claimed: typeof timestamp === 'number' ? timestamp : Number.NaN,
    arrived: item.timestamp ?? Date.now(),
    isPrivate: item.value.private === true,
    content,
  };
}

/** The message with its content as the schema reads it. Null if the content fails it. */
export function readAs<Content>(
  schema: v.GenericSchema<unknown, Content>,
  message: Message,
): Message<Content> | null {
  const read = v.safeParse(schema, message.content, { abortEarly: true });
  return read.success ? { ...message, content: read.output } : null;
}

/** Only good for looking up, since it may be anything. */
export function typeOf(content: unknown): unknown {
  return (content as { type?: unknown } | null | undefined)?.type;
}

/** For a field that is dropped when it is malformed, while the rest of its message counts. */
export function extra<Value>(
  schema: v.GenericSchema<unknown, Value>,
): v.SchemaWithFallback<v.OptionalSchema<v.GenericSchema<unknown, Value>, undefined>, undefined> {
  return v.fallback(v.optional(schema), undefined);
}

/** Control and direction characters could reorder the line that a peer's text stands in. */
export function onOneLine(text: string): string {
  return text.replace(/[\p{Cc}\u2028-\u202e\u2066-\u2069]+/gu, ' ').trim();
}

/** Short enough for a table, and long enough to tell people apart. */
export function shortId(id: string): string {
  return `${id.slice(0, 9)}…`;
}
