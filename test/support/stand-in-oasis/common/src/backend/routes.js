// The routes of both stand-ins: their own games module, and what tests need in order to look inside.
const { json } = require('node:stream/consumers');
const { promisify } = require('node:util');
const Router = require('koa-router');
const pull = require('pull-stream');

/** `stop` ends the process as Oasis would. */
exports.makeRouter = ({ args, openPeer, stop }) =>
  new Router()
    .all(['/games', '/games/:name'], (ctx) => {
      ctx.body = 'Its own games module';
    })
    // What is under /c is shown to anyone.
    .get(['/home', '/c/home'], (ctx) => {
      ctx.body = require('../views/main_views').homePage(Number(ctx.query.kilobytes ?? 0));
    })
    .get('/assets/:folder/:file', (ctx) => {
      ctx.type = 'css';
      ctx.body = require('node:fs').readFileSync(`../client${ctx.path}`);
    })
    .get('/process', (ctx) => {
      const variables = Object.entries(process.env).filter(([name]) => name.startsWith('OASIS_'));
      const loaded = Object.keys(require.cache);
      ctx.body = {
        pid: process.pid,
        args,
        folder: process.cwd(),
        variables: Object.fromEntries(variables),
        loaded,
      };
    })
    .get('/feed', async (ctx) => {
      const peer = await openPeer();
      ctx.body = await promisify((cb) => pull(peer.createUserStream({ id: peer.id }), pull.collect(cb)))();
    })
    .post('/peer/:method', async (ctx) => {
      const call = promisify((await openPeer())[ctx.params.method]);
      ctx.body = await Promise.all((await json(ctx.req)).map((argument) => call(argument)));
    })
    .post('/close', (ctx) => {
      ctx.status = 204;
      ctx.res.on('finish', stop);
      process.exitCode = 7;
    });

exports.publicGate = (args) => (ctx, next) => {
  if (!args.includes('--public') || ctx.method === 'GET') return next();
  ctx.status = 403;
  ctx.body = 'No changes in public mode';
};

exports.indexingGate = (ctx, next) => {
  if (!require('node:fs').existsSync('../../indexing')) return next();
  ctx.body = '<p>Still indexing</p>';
};
