// Puts every part of a module to work, closes it, and then leaves the process to end by itself.
const { once } = require('node:events');
const Koa = require('koa');
const { createGamesModule } = require('oasis-games');
const connect = require('ssb-client');

async function main(submission) {
  const peer = await connect();
  const partyListen = { host: '127.0.0.1', port: 0 };
  const games = createGamesModule({ cooler: { open: async () => peer }, partyListen });
  const server = new Koa().use(games.middleware).listen(0, '127.0.0.1');
  await once(server, 'listening');

  const origin = `http://127.0.0.1:${server.address().port}`;
  const headers = { origin, 'content-type': 'application/json' };
  const post = (path, body) => fetch(origin + path, { method: 'POST', headers, body, redirect: 'manual' });
  console.log((await post('/games/submit-score', submission)).status);
  console.log((await post('/games/tribunal/rooms', '{}')).status);

  await games.close();
  console.log((await peer.whoami()).id);
  server.close().closeAllConnections();
  peer.close();
}

main(process.argv[2]);
