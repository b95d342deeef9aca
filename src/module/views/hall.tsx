// The Hall of Fame of every game, and the full ranking of one.
import { type ComponentChildren, Fragment, type JSX } from 'preact';
import { DAY_MS, dayOf } from '../../games/kit/days.ts';
import { type BoardChoice, boardNames, makeBoardQuery, scoresOn, TOP, viewerOf } from '../board-choice.ts';
import { GAMES_A_PAGE, type Game, inLanguage } from '../catalog.ts';
import {
  NothingFound,
  PageHeader,
  Pager,
  pageOf,
  playLink,
  rankingLink,
  thumbnailLink,
  useVisit,
  withQuery,
} from './layout.tsx';
import { HallState, justSubmitted, Submitted } from './notices.tsx';
import { OwnScores } from './own-scores.tsx';
import { ScoreTable } from './score-table.tsx';

export interface HallViewProps {
  games: Game[];
  query: string;
  choice: BoardChoice;
  /** As the request gave it. */
  page: string;
}

export function HallView({ games, query, choice, page }: HallViewProps): JSX.Element {
  const visit = useVisit();
  const { t } = visit;
  const submitted = justSubmitted(visit);
  const linkTo = (other: BoardChoice, more = {}): string =>
    withQuery('/games', { filter: 'scoring', ...(query && { q: query }), ...makeBoardQuery(other), ...more });

  const listed = games
    // A game that was searched for is shown even if it verifies nothing, and says so.
    .filter((game) => !choice.verifiedOnly || game.server.replays || query.trim() !== '')
    // The game just played comes first.
    .sort((a, b) => Number(b.id === submitted?.game) - Number(a.id === submitted?.game));
  // Only added games can be many.
  const added = listed.filter((game) => game.added);
  const paging = pageOf(added.length, GAMES_A_PAGE, page);
  const onPage = new Set(added.slice(paging.from, paging.from + GAMES_A_PAGE));
  const boards = listed
    .filter((game) => (game.added ? onPage.has(game) : paging.page === 1))
    .map((game) => ({ game, board: scoresOn(visit, game, choice) }));
  const isUnscored = ({ game, board }: (typeof boards)[number]): boolean =>
    board.scores.length === 0 && (!choice.verifiedOnly || Boolean(game.server.replays));
  const sections = boards.filter((one) => !isUnscored(one));
  return (
    <>
      <PageHeader title={t('hall')} current="scoring" query={query} choice={choice} />
      {submitted && <Submitted score={submitted} />}
      <HallState />
      <BoardTabs choice={choice} linkTo={linkTo} />
      {boards.length === 0 && <NothingFound query={query} />}

      {sections.map(({ game, board }) => (
        <section key={game.id} class="og-panel" id={`hall-${game.id}`}>
          <GameHeading game={game}>
            <a class="og-button" href={rankingLink(game.id, choice)}>
              {t('ranking.link')}
            </a>
            {game.server.replays && (
              <a class="og-button" href={rankingLink(game.id, { ...choice, name: 'daily' })}>
                {t('board.daily')}
              </a>
            )}
          </GameHeading>
          <ScoreTable game={game} board={board} choice={choice} from={0} count={TOP} />
        </section>
      ))}
      <Unscored games={boards.filter(isUnscored).map(({ game }) => game)} />
      <Pager {...paging} linkTo={(other) => linkTo(choice, { page: String(other) })} />
    </>
  );
}

/** One line for all the games that have no score on this board. Each name leads to its game. */
function Unscored({ games }: { games: Game[] }): JSX.Element | null {
  const { t, language } = useVisit();
  if (games.length === 0) return null;
  return (
    <p class="og-empty og-unscored">
      {t('noScoresIn')}
      {games.map((game, index) => (
        <Fragment key={game.id}>
          {index > 0 ? ' · ' : ' '}
          <a href={playLink(game.id)} dir="auto">
            {inLanguage(game.title, language)}
          </a>
        </Fragment>
      ))}
    </p>
  );
}

const PAGE_ROWS = 100;

export interface RankingViewProps {
  game: Game;
  choice: BoardChoice;
  /** As the request gave it. */
  page: string;
}

export function RankingView({ game, choice, page: wanted }: RankingViewProps): JSX.Element {
  const visit = useVisit();
  const { t, language } = visit;
  const board = scoresOn(visit, game, choice);
  const paging = pageOf(board.scores.length, PAGE_ROWS, wanted);
  return (
    <>
      <PageHeader title={t('ranking.title', { game: inLanguage(game.title, language) })} />
      <HallState />
      <BoardTabs game={game} choice={choice} linkTo={(other) => rankingLink(game.id, other)} />
      <section class="og-panel">
        <GameHeading game={game} />
        {choice.name === 'daily' && <DayPicker game={game} choice={choice} />}
        <ScoreTable game={game} board={board} choice={choice} from={paging.from} count={PAGE_ROWS} />
        <Pager {...paging} linkTo={(page) => rankingLink(game.id, choice, page)} />
        {game.server.replays && <p class="og-footnote">{t('verifiedMeans')}</p>}
      </section>
      {viewerOf(visit) && <OwnScores game={game} choice={choice} />}
    </>
  );
}

function DayPicker({ game, choice }: { game: Game; choice: BoardChoice }): JSX.Element {
  const { t } = useVisit();
  const time = Date.parse(choice.day);
  const linkTo = (days: number): string =>
    rankingLink(game.id, { ...choice, day: dayOf(time + days * DAY_MS) });
  return (
    <nav class="og-pager" aria-label={t('board.daily')}>
      <h3>{t.date(time, { dateStyle: 'full', timeZone: 'UTC' })}</h3>
      <a class="og-button" href={linkTo(-1)}>
        {t('day.previous')}
      </a>
      {choice.day < dayOf(Date.now()) && (
        <a class="og-button" href={linkTo(1)}>
          {t('day.next')}
        </a>
      )}
      <a
        class="og-button og-primary"
        href={playLink(game.id, game.server.replays?.dailyChallenge(choice.day))}
      >
        {t('day.play')}
      </a>
    </nav>
  );
}

export interface BoardTabsProps {
  choice: BoardChoice;
  /** Left out on the page of every game. */
  game?: Game;
  linkTo(choice: BoardChoice): string;
}

function BoardTabs({ choice, game, linkTo }: BoardTabsProps): JSX.Element {
  const visit = useVisit();
  const { t, catalog } = visit;
  const canVerify = (game ? [game] : [...catalog.values()]).some(({ server }) => server.replays);
  return (
    <nav class="og-chips" aria-label={t('boards')}>
      {boardNames(visit, game).map((name) => (
        <a
          key={name}
          href={linkTo({ ...choice, name })}
          aria-current={name === choice.name ? 'true' : undefined}
        >
          {t(`board.${name}`)}
        </a>
      ))}
      {canVerify && (
        <a
          class="og-switch"
          href={linkTo({ ...choice, verifiedOnly: !choice.verifiedOnly })}
          aria-current={choice.verifiedOnly ? 'true' : undefined}
        >
          {t('verifiedOnly')}
        </a>
      )}
    </nav>
  );
}

/** A game's thumbnail, title and description over its board. `children` are further links. */
function GameHeading({ game, children }: { game: Game; children?: ComponentChildren }): JSX.Element {
  const { t, language } = useVisit();
  return (
    <div class="og-game">
      <img src={thumbnailLink(game.id)} alt="" width="400" height="220" loading="lazy" />
      <h2 dir="auto">{inLanguage(game.title, language)}</h2>
      <p dir="auto">{inLanguage(game.description, language)}</p>
      <div class="og-actions">
        <a class="og-button og-primary" href={playLink(game.id)}>
          {t('play')}
        </a>
        {children}
      </div>
    </div>
  );
}
