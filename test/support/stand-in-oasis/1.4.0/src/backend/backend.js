// Stands in for Oasis 1.4: its habits, on Koa 2 and a real ssb-db2, and nothing else of it.
const { rmSync } = require('node:fs');
const { promisify } = require('node:util');
const pull = require('pull-stream');
const { setTimeout: sleep } = require('node:timers/promises');
const startServer = require('../client/middleware');
const profiles = require('../configs/profiles');
const { open: openPeer } = require('../server/SSB_server');
const { indexingGate, makeRouter, publicGate } = require('./routes');

const args = process.argv.slice(2);
process.argv = [];

/** Each of these would have cleared Oasis's caches. */
const waitedPosts = [];

async function postGate(ctx, next) {
  if (ctx.method === 'POST') await sleep(5, waitedPosts.push(ctx.path));
  return next();
}

async function stop() {
  const peer = await openPeer();
  server.close(() => peer.close(true, () => {})).closeAllConnections();
}

const router = makeRouter({ args, openPeer, stop })
  .get('/waited-posts', (ctx) => {
    ctx.body = waitedPosts;
  })
  .get('/notifications', (ctx) => {
    ctx.body = require('./desktopNotify').shown;
  })
  .post('/repair', async (ctx) => {
    await (await openPeer()).repair();
    ctx.status = 204;
  })
  .post('/panic', (ctx) => {
    rmSync(profiles.accountFolder(), { recursive: true });
    ctx.status = 204;
    ctx.res.on('finish', () => server.close(() => setTimeout(process.exit, 200)).closeAllConnections());
  })
  // The first link of each thread. Messages of one subject are one thread.
  .get('/inbox', async (ctx) => {
    const peer = await openPeer();
    const log = await promisify((cb) => pull(peer.createLogStream(), pull.collect(cb)))();
    const opened = log.map(
      ({ value }) => typeof value.content === 'string' && peer.private.unbox(value.content),
    );
    const posts = opened.filter((content) => content?.type === 'post').reverse();
    ctx.body = [
      ...new Map(posts.map(({ subject, text }) => [subject, /\]\((.*?)\)/.exec(text)[1]])).values(),
    ];
  })
  .post('/switch/:account', async (ctx) => {
    const peer = await openPeer();
    profiles.choose(ctx.params.account);
    ctx.status = 204;
    ctx.res.on('finish', () => peer.close(true, () => process.exit(75)));
  });

const goHome = (ctx) => ctx.method === 'GET' && ctx.redirect('/');
const middleware = [publicGate(args), postGate, indexingGate, router.routes(), goHome];
const server = startServer({ host: '127.0.0.1', port: 0, middleware, allowHost: null });
server.on('listening', () => console.log(`Stand-in at http://127.0.0.1:${server.address().port}/`));
