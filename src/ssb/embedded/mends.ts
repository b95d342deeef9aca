// Faults in the packages under ssb-server. These mends reach the whole process, so only our own peer gets them.
import { createRequire } from 'node:module';
import { load } from '../../data/package.ts';

/** Call it before ssb-server and its plugins are loaded. */
export function mendPackages(): void {
  hideWebStorage();
  guardLinksIndex();
  dateFirstWrite();
}

/** Node has a `localStorage` since version 25, which atomic-file-rw takes for a browser's. */
function hideWebStorage(): void {
  Reflect.deleteProperty(globalThis, 'localStorage');
}

/** A `null` in an array of a peer's message makes `indexLinks` throw, which would stop ssb-db's index for good. */
function guardLinksIndex(): void {
  const messages = loaderIn('ssb-server', 'ssb-db')('ssb-msgs');
  const { indexLinks } = messages;
  messages.indexLinks = (...args: unknown[]): void => {
    try {
      indexLinks(...args);
    } catch {
      // The message is still filed under its type, and we follow no links.
    }
  };
}

/** async-single times a write from the one before. The first gets a delay of NaN, which later Nodes warn of. */
function dateFirstWrite(): void {
  loaderIn('ssb-server', 'ssb-db', 'flumeview-reduce')('async-single').prototype._ts = 0;
}

/** The `require` of the last of these packages, each a dependency of the one before. */
function loaderIn(...chain: string[]): NodeJS.Require {
  return chain.reduce((outer, name) => createRequire(outer.resolve(name)), load);
}
