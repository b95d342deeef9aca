import { setTimeout as sleep } from 'node:timers/promises';
import * as v from 'valibot';
import { call, collectWhile } from './calls.ts';
import type { Connection } from './handle.ts';
import { type Message, parseMessage } from './message.ts';

const FeedState = v.object({ sequence: v.number() });
const WRITE_WAITS = 40;

export async function publish({ handle }: Connection, content: object): Promise<Message> {
  const message = parseMessage(await call((cb) => handle.publish(content, cb)));
  if (!message) throw new Error('The peer did not return the message that it published');
  return message;
}

export async function readContent({ handle }: Connection, key: string): Promise<unknown> {
  return (await call<{ content?: unknown }>((cb) => handle.get(key, cb as never))).content;
}

/** The user's own messages since a time, newest first, with any that the peer is still writing. */
export async function ownMessagesSince({ handle, id }: Connection, time: number): Promise<Message[]> {
  const state = await call((cb) => (handle.getFeedState ? handle.getFeedState(id, cb) : cb(null))).catch(
    () => null,
  );
  const signed = v.is(FeedState, state) ? state.sequence : 0;
  for (let waits = 0; waits < WRITE_WAITS; waits++) {
    let written = 0;
    const items = await collectWhile(handle.createUserStream({ id, reverse: true }), (item) => {
      const message = parseMessage(item);
      written ||= message?.sequence ?? 0;
      return Number(message?.claimed) >= time;
    });
    if (written >= signed) return items.flatMap((item) => parseMessage(item) ?? []);
    await sleep(50);
  }
  throw new Error('The peer is still writing a message');
}
