const { homedir } = require('node:os');
const { join } = require('node:path');
require('./quiet');

const path = join(homedir(), '.ssb');
const keys = require('ssb-keys').loadOrCreateSync(join(path, 'secret'));

const connections = { incoming: { unix: [{ scope: 'device', transform: 'noauth' }] }, outgoing: {} };
const plugins = ['ssb-master', 'ssb-blobs', 'ssb-unix-socket', 'ssb-no-auth'].map((name) => require(name));

exports.server = require('ssb-server').use(plugins).use(require('./private'))({ path, keys, connections });

exports.open = () => {
  throw new Error('Up to 0.9.5, this builds a second peer');
};
