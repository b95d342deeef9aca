import pull from 'pull-stream';
import { collectWhile } from './calls.ts';
import type { Source, SsbHandle } from './handle.ts';
import { parseMessage } from './message.ts';

const PAGE = 250;

/**
 * The messages of a type that the log already holds, then `{ sync: true }`, and then nothing, as a live
 * stream would. They are asked for in pages, since ssb-db loads all that a stream will give at once.
 */
export function oldMessagesByType(handle: SsbHandle, type: string): Source {
  let after: number | null = 0;
  const nextPage: Source = (end, cb) => {
    if (end) return cb(end);
    if (after === null) return;
    // Without `private`, ssb-db makes a deep copy of every message. A decrypted one is marked as such.
    const source = handle.messagesByType({ type, gt: after, limit: PAGE, private: true });
    collectWhile(source, () => true).then((page) => {
      after = page.length === PAGE ? (parseMessage(page.at(-1))?.arrived ?? null) : null;
      cb(null, after === null ? [...page, { sync: true }] : page);
    }, cb);
  };
  return pull(nextPage as pull.Source<unknown[]>, pull.flatten()) as Source;
}
