const { existsSync } = require('node:fs');
const { join } = require('node:path');
const { setTimeout: sleep } = require('node:timers/promises');
const profiles = require('../configs/profiles');
require('./quiet');

// ssb-db2 cannot load beside the `localStorage` of Node 25.
delete globalThis.localStorage;

const PLUGINS = [
  'ssb-db2/core',
  'ssb-classic',
  'ssb-box',
  ...['publish', 'post', 'db', 'log-stream', 'ebt', 'feedstate'].map((name) => `ssb-db2/compat/${name}`),
  './legacy',
  './private',
  'ssb-blobs',
  'ssb-master',
  'ssb-unix-socket',
  'ssb-no-auth',
];

function createPeer() {
  const path = profiles.accountFolder();
  const keys = require('ssb-keys').loadOrCreateSync(join(path, 'secret'));
  profiles.writePlaceholder();
  const stack = require('secret-stack')({ caps: { shs: Buffer.alloc(32).toString('base64') } });
  for (const plugin of PLUGINS) stack.use(require(plugin));
  const incoming = { unix: [{ scope: 'device', transform: 'noauth' }] };
  return stack({ path, keys, connections: { incoming, outgoing: {} } });
}

let server;

module.exports = {
  get server() {
    return server;
  },
  async open() {
    do await sleep(50);
    while (!server && existsSync('../../migrating'));
    server ??= createPeer();
    return server;
  },
};
