// Stands in for Oasis: the same seams and gates, on Koa 2 and a real peer, and nothing else of it.
const { existsSync } = require('node:fs');
const { json } = require('node:stream/consumers');
const { promisify } = require('node:util');
const Router = require('koa-router');
const startServer = require('../client/middleware');
const { server: peer } = require('../server/SSB_server');
const views = require('../views/main_views');

const args = process.argv.slice(2);
process.argv = [];

function publicGate(ctx, next) {
  if (!args.includes('--public') || ctx.method === 'GET') return next();
  ctx.status = 403;
  ctx.body = 'No changes in public mode';
}

async function languageGate(ctx, next) {
  views.setLanguage(ctx.cookies.get('language') ?? 'en');
  // Gives other requests their turn at the global, as the work of Oasis's later gates does.
  await new Promise((resolve) => setTimeout(resolve, 5));
  return next();
}

function indexingGate(ctx, next) {
  if (!existsSync('../../indexing')) return next();
  ctx.body = '<p>Still indexing</p>';
}

const router = new Router()
  .all(['/games', '/games/:name'], (ctx) => {
    ctx.body = 'Its own games module';
  })
  .get('/process', (ctx) => {
    const variables = Object.entries(process.env).filter(([name]) => name.startsWith('OASIS_'));
    ctx.body = { args, folder: process.cwd(), variables: Object.fromEntries(variables) };
  })
  .post('/peer/:method', async (ctx) => {
    ctx.body = await promisify(peer[ctx.params.method])(await json(ctx.req));
  })
  .post('/close', (ctx) => {
    ctx.status = 204;
    ctx.res.on('finish', () => server.close(() => peer.close()).closeAllConnections());
    process.exitCode = 7;
  });

const middleware = [publicGate, languageGate, indexingGate, router.routes()];
const server = startServer({ host: '127.0.0.1', port: 0, middleware, allowHost: null });
server.on('listening', () => console.log(`Stand-in at http://127.0.0.1:${server.address().port}/`));
