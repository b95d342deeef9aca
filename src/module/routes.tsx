// The /games routes: their table, then the pages, the JSON for scripts, and what a game's page may ask for.

import type { Context, Middleware } from 'koa';
import Router from 'koa-router';
import { APP_ID } from '../apps/inspect.ts';
import { localOffset } from '../games/kit/days.ts';
import { timeOf } from '../hall/score.ts';
import { CHANGES_PATH, LIVE_HEADER, TAKE_NOTIFICATION_PATH } from '../matches/page/wire.ts';
import { playersDay } from '../puzzles/results.ts';
import { addGame, removeGame, restoreGame, sendGameFile } from './apps/manage.tsx';
import { showAloneShell } from './apps/shell.tsx';
import { blockAuthor, showBlockAuthor } from './block-author.tsx';
import { type BoardChoice, displayName, parseBoardChoice, TOP } from './board-choice.ts';
import { readJson } from './body.ts';
import { type Game, inLanguage, needsMatch, search } from './catalog.ts';
import { acceptGame } from './matches/accept-game.tsx';
import { offersMatches, refuseIfPublic } from './matches/access.ts';
import { followMember, leaveMatch, newMatch, rematch, remind } from './matches/actions.ts';
import { acceptChallenge, openChallenge, withdrawChallenge } from './matches/challenges.tsx';
import { showGroups } from './matches/group-page.tsx';
import { GROUPS_PATH } from './matches/groups.tsx';
import { showMatches, showMatchesJson } from './matches/list.tsx';
import { chooseNotifications, takeNotification } from './matches/notifications.tsx';
import { markSeen, sendUpdate, showUpdates, storePageStorage, streamChanges } from './matches/page-script.ts';
import { showLeave, showMatchShell, showMissingGame } from './matches/shell.tsx';
import { say, showTalk, TALK_PATH } from './matches/talk.tsx';
import { claim } from './matches/time-limit.tsx';
import { showTitles } from './matches/titles.ts';
import { PACKAGE_PATH, sendPackage } from './package-file.tsx';
import { Refusal, withPeer } from './refusal.ts';
import { showSave, storeSave } from './saves.ts';
import { isSwitchedOn, refuseForeignPost } from './security.ts';
import { answerRefusals, reloadAtMidnight, sendJson, sendPage } from './send-page.tsx';
import { parameter, type Site, type Visit, visitOf } from './site.ts';
import { submitPuzzle } from './submit-puzzle.ts';
import { submitScore, withdrawScore } from './submit-score.ts';
import { HallView, RankingView } from './views/hall.tsx';
import { MATCHES_PATH } from './views/layout.tsx';
import { LobbyView, ShellView } from './views/lobby.tsx';

type Route = (ctx: Context, site: Site) => void | Promise<void>;

/** The /games routes. Any other request goes on untouched. */
export function servePages(site: Site): Middleware {
  const refusals = answerRefusals(site);
  const guarded =
    (route: Route): Middleware =>
    (ctx) =>
      refusals(ctx, async () => {
        if (!isSwitchedOn(ctx, site.host)) return ctx.redirect('/modules');
        if (ctx.method === 'POST') refuseForeignPost(ctx, site.host);
        // Added games belong to the account, which a module that has only just started may not know yet.
        if (APP_ID.test(String(ctx.params.name).toLowerCase())) await site.peer.whoami();
        await route(ctx, site);
      });

  const routes = new Router()
    .get('/games', guarded(showLobbyOrHall))
    .get('/games/hall.json', guarded(showHallJson))
    .get('/games/status.json', guarded(showStatusJson))
    .get('/games/block-author', guarded(showBlockAuthor))
    .get(MATCHES_PATH, guarded(showMatches))
    .get('/games/matches.json', guarded(showMatchesJson))
    .get(GROUPS_PATH, guarded(showGroups))
    .get(CHANGES_PATH, guarded(streamChanges))
    .get('/games/leave-match', guarded(showLeave))
    .get(TALK_PATH, guarded(showTalk))
    .get(PACKAGE_PATH, guarded(sendPackage))
    .get('/games/:name', guarded(showShell))
    .get('/games/:name/ranking', guarded(showRanking))
    .get('/games/:name/updates', guarded(showUpdates))
    .get('/games/:name/titles', guarded(ofGame(showTitles)))
    .get('/games/:name/saves', guarded(ofGame(showSave)))
    .get('/games/:name/file', guarded(ofGame(sendGameFile)))
    .post('/games/add-game', guarded(addGame))
    .post('/games/remove-game', guarded(removeGame))
    .post('/games/restore-game', guarded(restoreGame))
    .post('/games/submit-score', guarded(submitScore))
    .post('/games/withdraw-score', guarded(withdrawScore))
    .post('/games/submit-puzzle', guarded(submitPuzzle))
    .post('/games/block-author', guarded(blockAuthor))
    .post('/games/new-match', guarded(newMatch))
    .post('/games/accept-game', guarded(acceptGame))
    .post('/games/rematch', guarded(rematch))
    .post('/games/leave-match', guarded(leaveMatch))
    .post('/games/remind', guarded(remind))
    .post('/games/say', guarded(say))
    .post('/games/claim', guarded(claim))
    .post('/games/open-challenge', guarded(openChallenge))
    .post('/games/withdraw-challenge', guarded(withdrawChallenge))
    .post('/games/accept-challenge', guarded(acceptChallenge))
    .post('/games/follow-member', guarded(followMember))
    .post('/games/notifications', guarded(chooseNotifications))
    .post(TAKE_NOTIFICATION_PATH, guarded(takeNotification))
    .post(
      '/games/:name/updates',
      guarded((ctx) => sendUpdate(ctx, site)),
    )
    .post('/games/:name/seen', guarded(markSeen))
    .post('/games/:name/storage', guarded(storePageStorage))
    .post('/games/:name/saves', guarded(ofGame(storeSave)))
    .post('/games/:name/rooms', guarded(openRoom))
    .post('/games/:name/commentary', guarded(comment))
    .routes() as unknown as Middleware;
  return (ctx, next) => (/^\/games(\/|$)/i.test(ctx.path) ? routes(ctx, next) : next());
}

/** The game that the route's `:name` stands for. Routes ignore case, as Oasis's do. */
export function gameOf(ctx: Context, { catalog }: Site): Game {
  const name = String(ctx.params.name).toLowerCase();
  const game = catalog.get(name) ?? [...catalog.values()].find(({ id }) => id.toLowerCase() === name);
  if (!game) throw new Refusal(404, 'unknownGame');
  return game;
}

function ofGame(route: (ctx: Context, site: Site, game: Game) => Promise<void>): Route {
  return (ctx, site) => route(ctx, site, gameOf(ctx, site));
}

function showLobbyOrHall(ctx: Context, site: Site): void {
  const visit = visitOf(ctx, site);
  const query = parameter(ctx, 'q');
  const games = search(site.catalog, query, visit.language);
  if (parameter(ctx, 'filter') !== 'scoring') {
    const isLive = query === '' && (offersMatches(site) || site.apps.folder !== undefined);
    if (query === '' && !isLive) reloadAtMidnight(ctx, localOffset());
    const day = playersDay(ctx.get(LIVE_HEADER));
    const asked = { query, day, page: parameter(ctx, 'page'), removed: parameter(ctx, 'removed') };
    sendPage(ctx, visit, visit.t('games'), <LobbyView games={games} {...asked} />, { isLive });
    return;
  }
  // Many added games report no score.
  const scoring = games.filter(
    (game) => game.scoring && (!game.added || site.hall.index.board(game.id).length > 0),
  );
  sendPage(
    ctx,
    visit,
    visit.t('hall'),
    <HallView games={scoring} query={query} choice={chooseBoard(ctx, site)} page={parameter(ctx, 'page')} />,
  );
}

function showRanking(ctx: Context, site: Site): void {
  const game = gameOf(ctx, site);
  if (!game.scoring) throw new Refusal(404, 'notScoring');
  const visit = visitOf(ctx, site);
  const page = parameter(ctx, 'page');
  const title = visit.t('ranking.title', { game: inLanguage(game.title, visit.language) });
  sendPage(ctx, visit, title, <RankingView game={game} choice={chooseBoard(ctx, site, game)} page={page} />);
}

function chooseBoard(ctx: Context, site: Site, game?: Game): BoardChoice {
  const choice = parseBoardChoice(ctx, site, game);
  if (choice.name === 'week' || choice.name === 'daily') reloadAtMidnight(ctx);
  return choice;
}

async function showShell(ctx: Context, site: Site): Promise<void> {
  const name = String(ctx.params.name).toLowerCase();
  const mayBeSent = APP_ID.test(name) && !site.catalog.has(name) && parameter(ctx, 'match') !== '';
  if (mayBeSent && (await showMissingGame(ctx, site, name))) return;
  const game = gameOf(ctx, site);
  const visit = visitOf(ctx, site);
  if (parameter(ctx, 'match') !== '') return showMatchShell(ctx, site, game, frameQuery(ctx, visit, game));
  if (game.xdc) return showAloneShell(ctx, visit, game);
  if (needsMatch(game)) {
    refuseIfPublic(site);
    return ctx.redirect(`${MATCHES_PATH}?game=${game.id}`);
  }
  const extras = game.ours ? `?${frameQuery(ctx, visit, game)}${await replayFragment(ctx, site, game)}` : '';
  const source = `/game-assets/${game.id}/index.html${extras}`;
  sendPage(ctx, visit, inLanguage(game.title, visit.language), <ShellView game={game} source={source} />);
}

/** The shell's own query, such as a challenge's seed, goes on to the game. */
function frameQuery(ctx: Context, visit: Visit, game: Game): URLSearchParams {
  const query = new URLSearchParams(ctx.querystring);
  for (const name of ['watch', 'server', 'model', 'match']) query.delete(name);
  query.set('lang', visit.language);
  query.set('theme', visit.theme);
  if (!visit.host.isPublic) query.set('server', '1');
  if (!visit.host.isPublic && game.server.commentary && visit.languageModel()) query.set('model', '1');
  return query;
}

/** A game's page can fetch nothing, so the replay to watch travels in its address. */
async function replayFragment(ctx: Context, { hall }: Site, game: Game): Promise<string> {
  const key = parameter(ctx, 'watch');
  if (key === '') return '';
  const score = hall.index.find(key);
  const replay = score?.game === game.id ? await withPeer(hall.replayOf(score)) : null;
  if (replay === null) throw new Refusal(404, 'unknownScore');
  return `#${new URLSearchParams({ replay })}`;
}

function showHallJson(ctx: Context, site: Site): void {
  const { index } = site.hall;
  const now = Date.now();
  const topOf = (game: string): object[] =>
    index
      .board(game)
      .slice(0, TOP)
      .map((row) => ({
        author: row.author,
        name: displayName(site, row.author),
        score: row.score,
        game,
        ts: timeOf(row, now),
        verified: index.verificationOf(row) === 'verified',
      }));
  const scoring = [...site.catalog.values()].filter((game) => game.scoring);
  sendJson(ctx, 200, Object.fromEntries(scoring.map(({ id }) => [id, topOf(id)])));
}

async function showStatusJson(ctx: Context, { peer, host }: Site): Promise<void> {
  sendJson(ctx, 200, {
    id: await peer.whoami(),
    address: host.address ?? null,
    ready: peer.state === 'ready',
  });
}

/** A room's settings may hold a whole pack of cases. */
const ROOM_BYTES = 3 * 1024 * 1024;
const SUMMARY_BYTES = 64 * 1024;

export async function openRoom(ctx: Context, site: Site): Promise<void> {
  // Rooms are stored under the user's feed, which a module that has only just started may not know yet.
  await site.peer.whoami();
  const opening = await site.party.openRoom(gameOf(ctx, site).id, await readJson(ctx, ROOM_BYTES));
  if (opening.ok) sendJson(ctx, 201, opening.room);
  else
    sendJson(ctx, opening.status, {
      reason: opening.reason,
      busyPort: opening.busyPort,
      keepsake: opening.keepsake,
    });
}

export async function comment(ctx: Context, site: Site): Promise<void> {
  const { server } = gameOf(ctx, site);
  const model = site.languageModel();
  if (!server.commentary || !model)
    return sendJson(ctx, 404, { reason: 'This game has no AI commentator here.' });
  const answer = await server.commentary(await readJson(ctx, SUMMARY_BYTES), model);
  if (!answer.ok) return sendJson(ctx, 400, { reason: answer.reason });
  // A game falls back to its own lines in silence, so a wrong key would otherwise never be noticed.
  if (answer.error) site.warn(`No commentary from the model: ${answer.error.message}`);
  sendJson(ctx, 200, { line: answer.line, fault: answer.error?.fault });
}
