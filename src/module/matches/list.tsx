// `/games/with-friends` and `/games/matches.json`: the user's matches.
import type { Context } from 'koa';
import type { JSX } from 'preact';
import { SECTIONS } from '../../matches/match-list.ts';
import { parsePeerAddress } from '../../ssb/address.ts';
import { PackageOffer } from '../package-file.tsx';
import { sendJson, sendPage } from '../send-page.tsx';
import { parameter, type Site, visitOf } from '../site.ts';
import { MATCHES_PATH, PageHeader, Pager, pageOf, useVisit, withQuery } from '../views/layout.tsx';
import { isForFriends, readyToShow } from './access.ts';
import { OpenChallenges } from './challenges.tsx';
import { GroupsShortcut, LatestGroups } from './groups.tsx';
import { NewMatchForm } from './new-match-form.tsx';
import { NotificationSettings } from './notifications.tsx';
import { MatchRows, summaryOf } from './row.tsx';

const ROWS_A_PAGE = 20;

export async function showMatchesJson(ctx: Context, site: Site): Promise<void> {
  await readyToShow(site);
  const visit = visitOf(ctx, site);
  const rows = site.matchList.all().map((match) => {
    const { id, game, members, standing } = match;
    const { isYourTurn, isFinished, hasUnseen, isFromStranger } = site.matchList.statusOf(match);
    return {
      ...{ id, game, members },
      yourTurn: isYourTurn,
      finished: isFinished,
      summary: summaryOf(visit, match),
      unseen: hasUnseen,
      fromStranger: isFromStranger,
      winners: (isFinished && standing.winners?.map((member) => members[member])) || null,
      updates: standing.updates,
      days: match.days,
      deadline: isFinished ? null : standing.deadline,
      silent: standing.silent.map((member) => members[member]),
    };
  });
  sendJson(ctx, 200, rows);
}

/** The page of the list on which the invitations from strangers begin. They come last. */
export function strangersLink({ matchList }: Site): string {
  const before = matchList.all().length - matchList.sections().strangers.length;
  const [first] = matchList.sections().strangers;
  const page = String(Math.floor(before / ROWS_A_PAGE) + 1);
  return `${withQuery(MATCHES_PATH, before < ROWS_A_PAGE ? {} : { page })}#match-${first?.id}`;
}

export async function showMatches(ctx: Context, site: Site): Promise<void> {
  await readyToShow(site);
  const visit = visitOf(ctx, site);
  const title = visit.t('matches.title');
  const named = site.catalog.get(parameter(ctx, 'game'));
  const game = named && isForFriends(named) ? named : undefined;
  const friend = parsePeerAddress(parameter(ctx, 'with'))?.id;
  const [query, gameQuery] = [parameter(ctx, 'q'), parameter(ctx, 'find')];
  const list = (
    <>
      <div id="matches" class="og-live" data-live>
        <MatchList page={parameter(ctx, 'page')} />
        <OpenChallenges />
      </div>
      <LatestGroups />
    </>
  );
  const form = (
    <NewMatchForm
      game={game}
      friend={friend === site.peer.id ? undefined : friend}
      query={query}
      gameQuery={gameQuery}
    />
  );
  const wantsForm = game || friend || query || gameQuery;
  sendPage(
    ctx,
    visit,
    title,
    <>
      <PageHeader title={title} current="friends" />
      <div id="state" class="og-live" data-live>
        <MatchesState />
      </div>
      {site.matches.state !== 'unsupported' && (wantsForm ? [form, list] : [list, form])}
      {site.matches.state !== 'unsupported' && <NotificationSettings />}
      <PackageOffer />
    </>,
    { isLive: true },
  );
}

/** Says so when matches are off, or some may be missing. */
export function MatchesState(): JSX.Element | null {
  const { t, peer, matches } = useVisit();
  if (matches.state === 'ready' && peer.state === 'ready') return null;
  const behind = peer.state === 'unreachable' ? 'cause.unreachable' : 'matches.catchingUp';
  return (
    <p class="og-notice" role="status">
      {t(matches.state === 'unsupported' ? 'cause.matchesOff' : behind)}
    </p>
  );
}

function MatchList({ page }: { page: string }): JSX.Element {
  const visit = useVisit();
  const sections = visit.matchList.sections();
  const total = SECTIONS.reduce((sum, name) => sum + sections[name].length, 0);
  const paging = pageOf(total, ROWS_A_PAGE, page);
  let before = 0;
  return (
    <>
      {total > 3 && (
        <div class="og-actions">
          <a class="og-button" href="#new">
            {visit.t('matches.new')}
          </a>
          <GroupsShortcut />
        </div>
      )}
      {SECTIONS.map((name) => {
        const from = paging.from - before;
        before += sections[name].length;
        const shown = sections[name].slice(Math.max(from, 0), Math.max(from + ROWS_A_PAGE, 0));
        return (
          shown.length > 0 && (
            <MatchRows key={name} title={visit.t(`matches.section.${name}`)} matches={shown} />
          )
        );
      })}
      <Pager {...paging} linkTo={(number) => withQuery(MATCHES_PATH, { page: String(number) })} />
    </>
  );
}
