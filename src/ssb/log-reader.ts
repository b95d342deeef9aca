import * as v from 'valibot';
import { drain } from './calls.ts';
import type { Connection, Source } from './handle.ts';
import { type Message, parseMessage } from './message.ts';
import { oldMessages } from './old-messages.ts';

/** The types of message to read. */
export interface Wanted {
  fromAnyone: readonly string[];
  /** Read from the user's own feed, which is far shorter than everybody's messages of a common type. */
  fromUser: readonly string[];
}

export interface LogReader {
  /** True once every old message has been handed over. */
  readonly caughtUp: boolean;
  /** True when a stream has ended, which only a lost connection makes it do. */
  readonly broken: boolean;
  /** Call about once a second with the peer's `status`, if it has one. */
  watch(status: unknown): void;
  stop(): void;
}

const Status = v.object({ sync: v.object({ since: v.number(), plugins: v.object({ links: v.number() }) }) });

/** How many watches in a row may see no progress before the peer's index by type counts as stalled. */
const PATIENCE = 3;

/**
 * Hands over every wanted message, old and new, possibly more than once. One malformed message
 * stalls ssb-db's index by type for good and without a word; then the whole log is read instead.
 */
export function readLog(
  { handle, id }: Connection,
  { fromAnyone, fromUser }: Wanted,
  onMessage: (message: Message) => void,
): LogReader {
  let stops: (() => void)[] = [];
  let unsynced = 0;
  let broken = false;
  let byType = true;
  let received = 0;
  let lastProgress = '';
  let idleWatches = 0;

  const isWanted = ({ author, content: { type } }: Message): boolean =>
    fromAnyone.includes(type as string) || (author === id && fromUser.includes(type as string));
  const onItem = (item: unknown): void => {
    received++;
    const message = parseMessage(item);
    if (message && isWanted(message)) onMessage(message);
    else if ((item as { sync?: unknown } | null)?.sync === true) unsynced--;
  };
  const stop = (): void => {
    for (const stopStream of stops) stopStream();
  };
  const read = (syncing: Source[], liveOnly: Source[] = []): void => {
    stop();
    unsynced = syncing.length;
    stops = [...liveOnly, ...syncing].map((source) => drain(source, onItem, () => (broken = true)));
  };

  // The live streams open first, so that nothing falls between them and the old messages.
  const live = fromAnyone.map((type) => handle.messagesByType({ type, live: true, old: false }));
  const own = handle.createUserStream({ id, live: true, private: true });
  read([own, oldMessages(handle, fromAnyone)], live);
  return {
    get caughtUp() {
      return unsynced <= 0 && !broken;
    },
    get broken() {
      return broken;
    },
    watch(status) {
      if (!byType) return;
      const sync = v.is(Status, status) ? status.sync : undefined;
      const behind = sync ? sync.plugins.links < sync.since : unsynced > 0;
      const progress = `${sync?.plugins.links} ${received}`;
      idleWatches = behind && progress === lastProgress ? idleWatches + 1 : 0;
      lastProgress = progress;
      if (idleWatches < PATIENCE) return;
      byType = false;
      read([handle.createLogStream({ live: true, private: true })]);
    },
    stop,
  };
}
