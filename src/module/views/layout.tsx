// The parts that every page is built from: its header, a pager, an author, a score, and links.
import { type Context, createContext, type JSX } from 'preact';
import { useContext } from 'preact/hooks';
import { APP_ID } from '../../apps/inspect.ts';
import { dayOf } from '../../games/kit/days.ts';
import { type Score, timeOf } from '../../hall/score.ts';
import { shortId } from '../../ssb/message.ts';
import { type BoardChoice, displayName, makeBoardQuery } from '../board-choice.ts';
import type { Game } from '../catalog.ts';
import type { Visit } from '../site.ts';

export const VisitContext: Context<Visit> = createContext(undefined as unknown as Visit);

/** The request that a view is being drawn for. */
export function useVisit(): Visit {
  return useContext(VisitContext);
}

export interface PageHeaderProps {
  title: string;
  current?: 'all' | 'scoring' | 'friends';
  /** Shows the search box with this text in it. */
  query?: string;
  /** The board that a search stays on. */
  choice?: BoardChoice;
}

export function PageHeader({ title, current, query, choice }: PageHeaderProps): JSX.Element {
  const visit = useVisit();
  const { t } = visit;
  return (
    <header class="og-masthead">
      <h1>{title}</h1>
      <nav class="og-tabs" aria-label={t('games')}>
        <a href="/games" aria-current={current === 'all' ? 'page' : undefined}>
          {t('allGames')}
        </a>
        <a href="/games?filter=scoring" aria-current={current === 'scoring' ? 'page' : undefined}>
          {t('hall')}
        </a>
        {!visit.host.isPublic && (
          <a href={MATCHES_PATH} aria-current={current === 'friends' ? 'page' : undefined}>
            {t('matches.title')}
          </a>
        )}
      </nav>
      {query !== undefined && (
        <search>
          <form method="GET" action="/games" class="og-field">
            <input type="hidden" name="filter" value={current} />
            {choice && <HiddenFields fields={makeBoardQuery(choice)} />}
            <SearchField query={query} label={t('search.label')} />
          </form>
        </search>
      )}
    </header>
  );
}

/** The box and the button of a search form, whose text is sent as `q`. */
export function SearchField({
  query,
  label,
  name = 'q',
}: {
  query: string;
  label: string;
  name?: string;
}): JSX.Element {
  return (
    <>
      <input type="search" name={name} value={query} placeholder={label} aria-label={label} />
      <button type="submit">{useVisit().t('search.button')}</button>
    </>
  );
}

export function HiddenFields({ fields }: { fields: Record<string, string | string[]> }): JSX.Element {
  return (
    <>
      {Object.entries(fields).flatMap(([name, values]) =>
        [values].flat().map((value) => <input key={name + value} type="hidden" name={name} value={value} />),
      )}
    </>
  );
}

export function NothingFound({ query }: { query: string }): JSX.Element {
  return <p class="og-empty">{useVisit().t('search.nothing', { query })}</p>;
}

export interface Paging {
  page: number;
  pages: number;
  /** The index of the page's first row. */
  from: number;
}

/** The page that a request asks for, or else the nearest one that exists. */
export function pageOf(rows: number, rowsAPage: number, wanted: string): Paging {
  const pages = Math.max(1, Math.ceil(rows / rowsAPage));
  const page = Math.min(Math.max(Number.parseInt(wanted, 10) || 1, 1), pages);
  return { page, pages, from: (page - 1) * rowsAPage };
}

export function Pager({
  page,
  pages,
  linkTo,
  label = '',
}: Paging & { linkTo(page: number): string; label?: string }): JSX.Element | null {
  const { t } = useVisit();
  if (pages === 1) return null;
  return (
    <nav class="og-pager" aria-label={`${label} ${t('page.label', { page, pages })}`.trim()}>
      {page > 1 && (
        <a class="og-button" href={linkTo(page - 1)}>
          {t('page.previous')}
        </a>
      )}
      <span>{t('page.label', { page, pages })}</span>
      {page < pages && (
        <a class="og-button" href={linkTo(page + 1)}>
          {t('page.next')}
        </a>
      )}
    </nav>
  );
}

/** Anyone can take any name, so one that is not unique is followed by the start of the id. */
export function Author({ id }: { id: string }): JSX.Element {
  const visit = useVisit();
  const name = displayName(visit, id);
  const link = visit.host.authorLink?.(id, name);
  return (
    <>
      {link ? (
        <bdi class="og-author" title={id} dangerouslySetInnerHTML={{ __html: link }} />
      ) : (
        <bdi class="og-author" title={id}>
          {name}
        </bdi>
      )}
      {name !== shortId(id) && visit.peer.people.hasAmbiguousName(id) && (
        <small class="og-id" dir="ltr">
          {shortId(id)}
        </small>
      )}
    </>
  );
}

export function Points({ value }: { value: number }): JSX.Element {
  return (
    <data class="og-points" value={value}>
      {useVisit().t.number(value)}
    </data>
  );
}

export function ScoreDate({ score }: { score: Score }): JSX.Element {
  const time = timeOf(score, Date.now());
  return <time dateTime={dayOf(time)}>{useVisit().t.date(time)}</time>;
}

export function withQuery(path: string, query: Record<string, string>): string {
  const text = new URLSearchParams(query).toString();
  return text === '' ? path : `${path}?${text}`;
}

/** `#play` scrolls to the frame and focuses it: in Oasis it starts far down the page. */
export function playLink(game: string, query = ''): string {
  return `/games/${game}${query && `?${query}`}#play`;
}

export const MATCHES_PATH = '/games/with-friends';

/** With a serial, the game opens at that update's `href`. */
export function matchLink({ game, id }: { game: string; id: string }, serial?: number): string {
  return playLink(game, `match=${id}${serial ? `&update=${serial}` : ''}`);
}

/** To a part of a match's shell other than its game. */
export function matchPartLink(match: { game: string; id: string }, part: string): string {
  return matchLink(match).replace('#play', `#${part}`);
}

/** The form for a new match, with this person chosen, and this game if it is one for friends. */
export function challengeLink(friend: string, game?: Game): string {
  return withQuery(MATCHES_PATH, { with: friend, ...(game?.friends && { game: game.id }) });
}

export function rankingLink(game: string, choice: BoardChoice, page = 1): string {
  return withQuery(`/games/${game}/ranking`, {
    ...makeBoardQuery(choice),
    ...(page > 1 && { page: String(page) }),
  });
}

export function thumbnailLink(game: string): string {
  return `/game-assets/${game}/${APP_ID.test(game) ? 'icon' : 'thumbnail.svg'}`;
}
