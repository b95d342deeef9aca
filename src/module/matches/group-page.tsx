// `/games/group-tables`: one group's table with its matches, or the list of all the user's tables.
import type { Context } from 'koa';
import type { JSX } from 'preact';
import { dayOf } from '../../games/kit/days.ts';
import { groupBy } from '../../games/kit/group-by.ts';
import { type Group, type HeldTitle, type Place, titlesOf, winnersOf } from '../../matches/groups.ts';
import type { Match } from '../../matches/match.ts';
import { displayName } from '../board-choice.ts';
import { inLanguage } from '../catalog.ts';
import { sendPage } from '../send-page.tsx';
import { parameter, type Site, type Visit, visitOf } from '../site.ts';
import {
  Author,
  HiddenFields,
  matchLink,
  PageHeader,
  Pager,
  pageOf,
  thumbnailLink,
  useVisit,
  withQuery,
} from '../views/layout.tsx';
import { isBlocked, readyToShow } from './access.ts';
import { GROUPS_PATH, GroupRows, groupLink, headlineOf, textOf } from './groups.tsx';
import { MatchesState } from './list.tsx';
import { titleText } from './titles.ts';

const GROUPS_A_PAGE = 10;
const MATCHES_A_PAGE = 10;
/** A member's row marks this many of the last matches, and names this many of their last titles. */
const FORM_LENGTH = 5;
const TITLES_NAMED = 3;

export async function showGroups(ctx: Context, site: Site): Promise<void> {
  await readyToShow(site);
  const visit = visitOf(ctx, site);
  const [id, page] = [parameter(ctx, 'group'), parameter(ctx, 'page')];
  const title = textOf(visit)(id ? 'table' : 'tables');
  const view = (
    <>
      <PageHeader title={title} />
      <div id="groups" class="og-live" data-live>
        <MatchesState />
        {id ? <GroupPage group={site.groups.find(id)} page={page} /> : <GroupList page={page} />}
      </div>
    </>
  );
  sendPage(ctx, visit, title, view, { isLive: true });
}

function GroupList({ page }: { page: string }): JSX.Element {
  const visit = useVisit();
  const groups = visit.groups.listed();
  const paging = pageOf(groups.length, GROUPS_A_PAGE, page);
  if (groups.length === 0) return <p class="og-empty">{textOf(visit)('none')}</p>;
  return (
    <section class="og-panel">
      <GroupRows groups={groups.slice(paging.from, paging.from + GROUPS_A_PAGE)} />
      <Pager {...paging} linkTo={(number) => withQuery(GROUPS_PATH, { page: String(number) })} />
    </section>
  );
}

function GroupPage({ group, page }: { group?: Group; page: string }): JSX.Element {
  const visit = useVisit();
  const t = textOf(visit);
  if (!group?.table().matches.length) return <p class="og-empty">{t('unknown')}</p>;
  const { matches, places, draws, lastOf } = group.table();
  const paging = pageOf(matches.length, MATCHES_A_PAGE, page);
  const end = matches.length - paging.from;
  const form = matches.slice(-FORM_LENGTH).map(winnersOf);
  return (
    <>
      <section class="og-panel og-group" id="group-table">
        <header>
          <div>
            <h2>{headlineOf(visit, group)}</h2>
            <p class="og-footnote">
              {t('played', { number: matches.length })}
              {draws > 0 && ` · ${t('draws', { number: draws })}`}
            </p>
          </div>
          <div class="og-actions" id="play-again">
            {[...lastOf.values()].map((last) => (
              <PlayAgain key={last.game} group={group} last={last} namesGame={lastOf.size > 1} />
            ))}
          </div>
        </header>
        <table class="og-scores">
          <thead>
            <tr>
              <th scope="col">
                <abbr title={visit.t('column.position')}>#</abbr>
              </th>
              <th scope="col">{visit.t('column.player')}</th>
              <th scope="col">{t('streak')}</th>
              <th scope="col">{t('wins')}</th>
            </tr>
          </thead>
          {places.map((place) => (
            <PlaceRows key={place.member} place={place} form={form} />
          ))}
        </table>
      </section>
      <section class="og-panel" id="history">
        <h2>{t('history')}</h2>
        <ul class="og-rows">
          {matches
            .slice(Math.max(end - MATCHES_A_PAGE, 0), end)
            .reverse()
            .map((match) => (
              <PlayedRow key={match.id} match={match} />
            ))}
        </ul>
        <Pager {...paging} linkTo={(number) => `${groupLink(group, number)}#history`} />
      </section>
    </>
  );
}

/** `form` has the winners of the last matches. */
function PlaceRows({ place, form }: { place: Place; form: string[][] }): JSX.Element {
  const visit = useVisit();
  const t = textOf(visit);
  const { member, rank, wins, streak, titles } = place;
  const won = form.map((winners) => winners.includes(member));
  const formText = t('form', { wins: won.filter(Boolean).length, number: won.length });
  return (
    <tbody class={member === visit.peer.id ? 'og-own' : undefined}>
      <tr>
        <td>
          <span class={wins > 0 && rank <= 3 ? `og-medal og-medal-${rank}` : undefined}>
            {t.number(rank)}
          </span>
        </td>
        <td>
          <Author id={member} />{' '}
          <span class="og-recent" role="img" aria-label={formText} title={formText}>
            {won.map((isWon, at) => (
              <i key={at} class={isWon ? 'og-recent-won' : undefined} />
            ))}
          </span>
        </td>
        <td class={streak > 1 ? 'og-streak og-hot' : 'og-streak'}>{streak > 0 ? t.number(streak) : '–'}</td>
        <td class="og-wins">{t.number(wins)}</td>
      </tr>
      {titles.length > 0 && (
        <tr>
          <td />
          <td colSpan={3}>
            <p class="og-titles">
              {titles
                .slice(-TITLES_NAMED)
                .reverse()
                .map((held, at) => (
                  <TitleTag key={at} held={held} />
                ))}
              {titles.length > TITLES_NAMED && <small>{t('titles', { number: titles.length })}</small>}
            </p>
          </td>
        </tr>
      )}
    </tbody>
  );
}

function TitleTag({ held }: { held: HeldTitle }): JSX.Element {
  const visit = useVisit();
  return <bdi class="og-title">{titleText(visit, held) ?? textOf(visit)('hiddenTitle')}</bdi>;
}

/** A rematch of the group's last match of a game, so that two members who press it while apart end in one match. */
function PlayAgain(props: { group: Group; last: Match; namesGame: boolean }): JSX.Element | null {
  const { group, last, namesGame } = props;
  const visit = useVisit();
  const t = textOf(visit);
  const label = (text: string): string => (namesGame ? `${text}: ${gameTitle(visit, last)}` : text);
  const open = visit.matchList.find(group.openMatch(last.game)?.id ?? '');
  if (open) {
    return (
      <a class="og-button og-primary" href={matchLink(open)}>
        {label(t('underWay'))}
      </a>
    );
  }
  const from = group.table(last.game).matches.findLast(({ id }) => visit.matchList.find(id));
  if (!from || group.members.some((id) => isBlocked(visit, id))) return null;
  return (
    <form method="POST" action="/games/rematch">
      <HiddenFields fields={{ match: from.id }} />
      <button type="submit" class="og-primary">
        {label(visit.t('playAgain'))}
      </button>
    </form>
  );
}

function gameTitle({ catalog, language }: Visit, { game }: Match): string {
  return inLanguage(catalog.get(game)?.title ?? { en: game }, language);
}

function PlayedRow({ match }: { match: Match }): JSX.Element {
  const visit = useVisit();
  const { t } = visit;
  const { ending, bot = '' } = match.standing;
  const names = winnersOf(match).map((id) => displayName(visit, id));
  const unwon = t(ending === 'botWon' ? 'matches.outcome.botWon' : 'matches.outcome.draw', { bot });
  const result = names.length > 0 ? textOf(visit)('wonBy', { names }) : unwon;
  return (
    <li class="og-row" id={`match-${match.id}`}>
      <img src={thumbnailLink(match.game)} alt="" width="400" height="220" />
      <div>
        <h3>{result}</h3>
        <p class="og-footnote">
          <time dateTime={dayOf(match.date)}>{t.date(match.date)}</time> ·{' '}
          <bdi>{gameTitle(visit, match)}</bdi>
        </p>
      </div>
      {visit.matchList.find(match.id) && (
        <a class="og-button" href={matchLink(match)} aria-label={`${t('matches.open')}: ${result}`}>
          {t('matches.open')}
        </a>
      )}
      <p class="og-titles">
        {groupBy(titlesOf(match), ({ holder }) => holder).map((own) => (
          <span key={own[0].holder}>
            <bdi>{displayName(visit, own[0].holder)}</bdi>
            {own.map((held, at) => (
              <TitleTag key={at} held={held} />
            ))}
          </span>
        ))}
      </p>
    </li>
  );
}
