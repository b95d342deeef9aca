const { homedir } = require('node:os');
const { join } = require('node:path');

const path = join(homedir(), 'peer');
const keys = require('ssb-keys').loadOrCreateSync(join(path, 'secret'));

exports.server = require('ssb-server')({ path, keys, connections: { incoming: {}, outgoing: {} } });
