// What surrounds a game in a match: whose turn it is, the talk, the members, and Remind, Leave and Rematch.
import type { Context } from 'koa';
import type { JSX } from 'preact';
import { hasLeft, isSilent, type Match, wayOutFor } from '../../matches/match.ts';
import { SHOWN_HEADER } from '../../matches/page/wire.ts';
import { isolatedFrame } from '../apps/frame.ts';
import { SubmitBest } from '../apps/submit-best.tsx';
import { displayName } from '../board-choice.ts';
import { type Game, inLanguage, needsMatch } from '../catalog.ts';
import { Refusal } from '../refusal.ts';
import { isLiveRequest, sendPage } from '../send-page.tsx';
import { parameter, type Site, visitOf } from '../site.ts';
import { Author, HiddenFields, MATCHES_PATH, matchLink, PageHeader, useVisit } from '../views/layout.tsx';
import { GameFrame } from '../views/lobby.tsx';
import { MissingGame } from './accept-game.tsx';
import { findMatch, gameOfMatch, isBlocked, otherMembers, readyToOpen, readyToShow } from './access.ts';
import { GroupLink, GroupSummary } from './groups.tsx';
import { LateUpdates } from './late-updates.tsx';
import { MatchesState } from './list.tsx';
import { MuteForm } from './notifications.tsx';
import { Obstacles } from './obstacles.tsx';
import { LeaveLink, Outcome } from './row.tsx';
import { linesOf, TalkPanel, TalkShortcut } from './talk.tsx';
import { ClaimNotice, HeardFrom, type LastHeard, lastHeardIn, TimeLeft } from './time-limit.tsx';
import { missingApp } from './travel.ts';
import { NextMatch } from './waiting.tsx';

const RETRY_SECONDS = 3;

/** `query` is what the shell would pass to the game outside a match. */
export async function showMatchShell(
  ctx: Context,
  site: Site,
  game: Game,
  query: URLSearchParams,
): Promise<void> {
  const isWhole = await readyToOpen(site, parameter(ctx, 'match'));
  const visit = visitOf(ctx, site);
  const title = inLanguage(game.title, visit.language);
  const match = site.matchList.find(parameter(ctx, 'match'));
  if (!game.friends || (match && gameOfMatch(site, match) !== game)) throw new Refusal(404, 'unknownMatch');
  const kept = match && site.matchList.replaced().get(match);
  if (kept) return ctx.redirect(matchLink(kept));
  const play = match && isWhole ? site.matches.open(match) : undefined;
  if (!match || !play) return sendNotArrived(ctx, site, game.id, title);

  const heard = await lastHeardIn(site, match);
  if (!isLiveRequest(ctx)) site.matchList.markSeen(match, match.standing.updates);
  if (!isLiveRequest(ctx) || ctx.get(SHOWN_HEADER)) site.matchList.markNewsSeen(match);
  const lines = linesOf(site, match);
  // Where the peer runs the rules, nothing that a member says beside their move is shown or followed.
  const rules = site.matches.rulesOf(match);
  const updates = rules ? [] : play.updates;
  const href = updates[Number(parameter(ctx, 'update')) - 1]?.href ?? '';
  const isolated = game.xdc && (await isolatedFrame(ctx, visit, game, match.id, href));
  const source = game.xdc ? isolated?.source : ownSource(game, match, query, href);
  const isPlayable = play.hasGameToShow();
  const view = (
    <>
      <PageHeader title={title} />
      <div class="og-stage">
        {isPlayable && <GameFrame game={game} source={source} />}
        <div id="standing" role="status" data-live>
          <Obstacles match={match} />
          <ClaimNotice match={match} heard={heard} />
          <LateUpdates match={match} />
          <div class="og-status-line">
            {game.xdc && (
              <SubmitBest game={game} updates={updates.filter(({ from }) => from === site.peer.id)} />
            )}
            <WhoseTurn match={match} />
            <TalkShortcut lines={lines} />
            <NextMatch match={match} />
          </div>
        </div>
      </div>
      <TalkPanel match={match} lines={lines} />
      <MatchPanel match={match} heard={heard} />
      <MuteForm match={match} />
    </>
  );
  sendPage(ctx, visit, title, view, { isLive: true, frameOrigin: isolated?.origin });
}

/** The address of a page that runs at the module's origin. */
function ownSource(game: Game, match: Match, query: URLSearchParams, href: string): string {
  // A friend chose the `href`, so it may add to the frame's query but change none of it.
  const place = new URL(href, 'file:///');
  for (const name of ['update', 'try']) query.delete(name);
  query.set('match', match.id);
  for (const [name, value] of place.searchParams) if (!query.has(name)) query.set(name, value);
  // A webxdc page may link to its own index.html. With the match in its path, it stays in the match.
  const folder = needsMatch(game) ? `${game.id}/${match.id}` : game.id;
  return `/game-assets/${folder}/index.html?${query}${place.hash}`;
}

/** The shell of a match whose added game the user lacks. False, with nothing sent, if the game has come meanwhile. */
export async function showMissingGame(ctx: Context, site: Site, id: string): Promise<boolean> {
  const isWhole = await readyToOpen(site, parameter(ctx, 'match'));
  const match = site.matchList.find(parameter(ctx, 'match'));
  const heard = match && isWhole && (await lastHeardIn(site, match));
  if (site.catalog.has(id)) return false;
  const visit = visitOf(ctx, site);
  const app = match && missingApp(site, match);
  if (match && (!app || match.game !== id)) throw new Refusal(404, 'unknownGame');
  const kept = match && site.matchList.replaced().get(match);
  if (kept) ctx.redirect(matchLink(kept));
  else if (!app || !heard) sendNotArrived(ctx, site, id, visit.t('matches.title'));
  else {
    if (!isLiveRequest(ctx) || ctx.get(SHOWN_HEADER)) site.matchList.markNewsSeen(match);
    const view = (
      <>
        <PageHeader title={app.name} />
        <MissingGame match={match} app={app} />
        <div id="obstacles" class="og-live" data-live>
          <Obstacles match={match} />
        </div>
        <TalkPanel match={match} lines={linesOf(site, match)} />
        <MatchPanel match={match} heard={heard} />
      </>
    );
    sendPage(ctx, visit, app.name, view, { isLive: true });
  }
  return true;
}

function sendNotArrived(ctx: Context, site: Site, game: string, title: string): void {
  // Refreshing an address that ends in #play only scrolls, so each try has an address of its own.
  const again = new URLSearchParams(ctx.querystring);
  again.set('try', String((Number.parseInt(parameter(ctx, 'try'), 10) || 0) + 1));
  ctx.set('Refresh', `${RETRY_SECONDS}; url=/games/${game}?${again}#play`);
  sendPage(ctx, visitOf(ctx, site), title, <NotArrivedView title={title} />);
}

function NotArrivedView({ title }: { title: string }): JSX.Element {
  const { t, matches } = useVisit();
  return (
    <>
      <PageHeader title={title} />
      <MatchesState />
      {matches.state === 'ready' && (
        <div class="og-notice" role="status">
          <h2>{t('matches.notArrived')}</h2>
          <p>{t('matches.notArrivedHint')}</p>
        </div>
      )}
    </>
  );
}

function WhoseTurn({ match }: { match: Match }): JSX.Element | null {
  const visit = useVisit();
  const { t, peer, matchList } = visit;
  const { isFinished } = matchList.statusOf(match);
  const awaited = match.standing.waitingFor.map((member) => match.members[member] ?? '');
  if (!isFinished && awaited.length === 0) return null;
  const isYours = !isFinished && awaited.includes(peer.id ?? '');
  const names = awaited.map((id) => displayName(visit, id));
  return (
    <p class={isYours ? 'og-turn og-yours' : 'og-turn'}>
      {isFinished && <Outcome match={match} />} {isFinished && <GroupLink match={match} />}
      {!isFinished && (isYours ? t('matches.section.yourTurn') : t('matches.waitingFor', { names }))}
      <TimeLeft match={match} />
    </p>
  );
}

function MatchPanel({ match, heard }: { match: Match; heard: LastHeard }): JSX.Element {
  const visit = useVisit();
  const { t, matchList } = visit;
  const { isFinished } = matchList.statusOf(match);
  const others = otherMembers(visit, match);
  const game = gameOfMatch(visit, match);
  const isComing = visit.travel.progressOf(match.id) === 'waiting';
  // A page that was not written for us never says that its game has ended.
  const canRematch = game && (!matchList.goesOn(match) || game.xdc !== undefined || needsMatch(game));
  const canRemind = game && matchList.toRemind(match).length > 0;
  const hasReminded =
    game && !canRemind && matchList.awaitedFriends(match).some((id) => !isBlocked(visit, id));
  return (
    <section class="og-panel" id="match" data-live>
      <h2>{t('matches.with')}</h2>
      <ul class="og-members">
        {others.map((id) => (
          <li key={id}>
            <Author id={id} />{' '}
            {isSilent(match, id) ? (
              <span class="og-badge">{t('matches.outcome.outOfTime')}</span>
            ) : (
              hasLeft(match, id) && <span class="og-badge">{t('matches.hasLeft')}</span>
            )}{' '}
            <small class="og-footnote">
              <HeardFrom id={id} heard={heard} />
            </small>
          </li>
        ))}
      </ul>
      {match.standing.deadline !== null && (
        <p class="og-footnote">{t('time.daysAMove', { count: match.days })}</p>
      )}
      <GroupSummary match={match} />
      <form
        method="POST"
        action={canRematch ? '/games/rematch' : '/games/remind'}
        class="og-actions"
        id="buttons"
      >
        <HiddenFields fields={{ match: match.id }} />
        <a class="og-button" href={MATCHES_PATH}>
          {t('matches.all')}
        </a>
        {(game || isComing) && !isFinished && <LeaveLink match={match} />}
        {canRematch && <button type="submit">{t('matches.rematch')}</button>}
        {canRemind && (
          <button type="submit" formAction="/games/remind">
            {t('matches.remind')}
          </button>
        )}
      </form>
      {canRematch && matchList.goesOn(match) && <p class="og-footnote">{t('matches.rematchHint')}</p>}
      {hasReminded && <p class="og-footnote">{t('matches.reminded')}</p>}
      {(canRemind || hasReminded) && <p class="og-footnote">{t('matches.remindHint')}</p>}
    </section>
  );
}

/** Leaving cannot be undone, so it has a page that asks. `as` is what the button that led here promised. */
export async function showLeave(ctx: Context, site: Site): Promise<void> {
  await readyToShow(site);
  const match = findMatch(site, parameter(ctx, 'match'));
  const visit = visitOf(ctx, site);
  const { t } = visit;
  const names = otherMembers(site, match).map((id) => displayName(visit, id));
  const way = wayOutFor(match, site.peer.id ?? '');
  const isTooLate = way === 'leave' && ['decline', 'withdraw'].includes(parameter(ctx, 'as'));
  sendPage(
    ctx,
    visit,
    t(`matches.${way}`),
    <>
      <PageHeader title={t(`matches.${way}`)} />
      <form method="POST" action="/games/leave-match" class="og-panel">
        <HiddenFields fields={{ match: match.id, as: way }} />
        {isTooLate && (
          <p role="alert">
            <b>{t('matches.movedSince')}</b>
          </p>
        )}
        <p>{t(`matches.${way}Warning`, { names })}</p>
        <div class="og-actions">
          <a
            class="og-button og-primary"
            href={gameOfMatch(site, match) || missingApp(site, match) ? matchLink(match) : MATCHES_PATH}
          >
            {t('matches.stay')}
          </a>
          <button type="submit">{t(`matches.${way}`)}</button>
        </div>
      </form>
    </>,
  );
}
