// A stock ssb-server, as a user's own would be: none of our guards, and a socket in its folder.
const { join } = require('node:path');
const { writeFileSync } = require('node:fs');
const { folder, port, caps, socket, unboxes, blobs, dials } = JSON.parse(process.argv[2]);

// ssb-ebt cannot load beside the `localStorage` of Node 25.
delete globalThis.localStorage;

const plugins = [
  'master',
  ...(unboxes === 'only' ? [] : ['private1']),
  'unix-socket',
  'no-auth',
  'friends',
  'ebt',
  'replication-scheduler',
  'invite',
  ...(blobs ? ['blobs'] : []),
];
const stack = require('ssb-server');
for (const plugin of plugins) stack.use(require(`ssb-${plugin}`));
if (unboxes) stack.use(require('./stand-in-oasis/common/src/server/private'));

const incoming = {
  ...(socket && { unix: [{ scope: 'device', transform: 'noauth' }] }),
  ...(port && { net: [{ host: '127.0.0.1', port, scope: 'public', transform: 'shs' }] }),
};
const config = {
  port,
  caps: { shs: caps },
  connections: { incoming, outgoing: { net: [{ transform: 'shs' }] } },
};
writeFileSync(join(folder, 'config'), JSON.stringify(config));

const keys = require('ssb-keys').loadOrCreateSync(join(folder, 'secret'));
const server = stack({ ...config, path: folder, keys, allowPrivate: true, timers: { handshake: 10_000 } });
server.once('multiserver:listening', () => console.log('listening'));
if (dials) server.connect(dials, (error) => error && console.error(error));
