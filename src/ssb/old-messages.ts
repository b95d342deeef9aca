import pull from 'pull-stream';
import { collectWhile } from './calls.ts';
import type { Source, SsbHandle } from './handle.ts';
import { parseMessage } from './message.ts';

type Pages = AsyncGenerator<unknown[], void>;

const PAGE = 250;

/**
 * The messages of these types that the log already holds, maybe among others and maybe twice. Then
 * `{ sync: true }`, and then nothing, as a live stream would.
 */
export function oldMessages(handle: SsbHandle, types: readonly string[]): Source {
  const pages = oldPages(handle, types);
  const nextPage: Source = (end, cb) => {
    if (!end) return void pages.next().then(({ value }) => value && cb(null, value), cb);
    pages.return().catch(() => {});
    cb(end);
  };
  return pull(nextPage as pull.Source<unknown[]>, pull.flatten()) as Source;
}

async function* oldPages(handle: SsbHandle, types: readonly string[]): Pages {
  const sifted = yield* sift(handle, types);
  if (!sifted) for (const type of types) yield* pagesByType(handle, type);
  yield [{ sync: true }];
}

/** False when the peer has no such short cut, or its log is damaged where the index may never look. */
async function* sift(handle: SsbHandle, types: readonly string[]): AsyncGenerator<unknown[], boolean> {
  if (!handle.siftLog) return false;
  // Live streams start only once the index by type has caught up. Sifting any earlier would leave a gap.
  await collectWhile(handle.messagesByType({ type: types[0], limit: 1 }), () => true);
  try {
    yield* handle.siftLog(types);
    return true;
  } catch {
    return false;
  }
}

/** In pages, since ssb-db loads all that a stream will give at once. */
async function* pagesByType(handle: SsbHandle, type: string): Pages {
  for (let after: number | undefined = 0; after !== undefined; ) {
    // Without `private`, ssb-db makes a deep copy of every message. A decrypted one is marked as such.
    const source = handle.messagesByType({ type, gt: after, limit: PAGE, private: true });
    const page = await collectWhile(source, () => true);
    yield page;
    after = page.length === PAGE ? parseMessage(page.at(-1))?.arrived : undefined;
  }
}
