// The entry of dist/ssb-server.cjs: ssb-server and its plugins, in one file with the patches in patches/.
//
// They are bundled because they ask for leveldown 5, which has no binary for Apple silicon, and a package cannot
// override what its dependencies install. The bundle uses our own leveldown 6 instead.
import type { Bundle } from '../server.ts';

// These packages call `new Buffer()`. Node warns of that in any file outside node_modules, as this one is.
process.noDeprecation = true;
// Node has a `localStorage` since version 25, which atomic-file-rw takes for a browser's as it loads.
Reflect.deleteProperty(globalThis, 'localStorage');
// async-single times a write from the one before. The first gets a delay of NaN, which later Nodes warn of.
require('async-single').prototype._ts = 0;

const starting: typeof import('./starting.cts') = require('./starting.cts');

/** secret-stack itself only knows `net:` addresses. */
const moreTransports = {
  init({ multiserver }: { multiserver: { transport(plugin: object): void } }): void {
    multiserver.transport({ name: 'ws', create: require('multiserver/plugins/ws') });
    multiserver.transport({ name: 'onion', create: require('multiserver/plugins/onion') });
  },
};

const bundle: Bundle = {
  createServer(config, events) {
    starting.events = events;
    const server = require('ssb-server')
      .createSsbServer()
      .use(require('ssb-friends'))
      .use(require('ssb-ebt'))
      .use(require('ssb-replication-scheduler'))
      .use(require('./blobs.cts'))
      .use(moreTransports)(config);
    // Sets up the listener now instead of in a later turn, while `starting` is still this server's.
    server.getAddress();
    return server;
  },
};

export = bundle;
