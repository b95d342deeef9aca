// The list of games, and the shell that frames one.
import type { JSX } from 'preact';
import { SANDBOX } from '../../apps/isolation.ts';
import { type Score, timeOf } from '../../hall/score.ts';
import {
  AddedActions,
  AddGameForm,
  FrameOffer,
  FrameTroubles,
  RemovedNotice,
  Unreachable,
} from '../apps/views.tsx';
import { GAMES_A_PAGE, type Game, inLanguage, needsMatch } from '../catalog.ts';
import { isForFriends, offersMatches } from '../matches/access.ts';
import { DailyPuzzles } from './daily-puzzle.tsx';
import { FriendsNews } from './friends-news.tsx';
import {
  Author,
  MATCHES_PATH,
  NothingFound,
  PageHeader,
  Pager,
  Points,
  pageOf,
  playLink,
  thumbnailLink,
  useVisit,
  withQuery,
} from './layout.tsx';

const CONFIRMED_SCORES = 20;

interface LobbyProps {
  games: Game[];
  query: string;
  day: string;
  page: string;
  /** The id of a game whose removal can be undone. */
  removed: string;
}

export function LobbyView({ games, query, day, page, removed }: LobbyProps): JSX.Element {
  const paging = pageOf(games.length, GAMES_A_PAGE, page);
  const isFront = query === '' && paging.page === 1;
  const linkTo = (other: number): string =>
    withQuery('/games', { ...(query && { q: query }), page: String(other) });
  return (
    <>
      <PageHeader title={useVisit().t('games')} current="all" query={query} />
      <RemovedNotice id={removed} />
      {isFront && <FriendsNews />}
      {isFront && <DailyPuzzles day={day} />}
      {query === '' && <AddGameForm />}
      {games.length === 0 && <NothingFound query={query} />}
      <ul class="og-cards">
        {games.slice(paging.from, paging.from + GAMES_A_PAGE).map((game) => (
          <Card key={game.id} game={game} />
        ))}
      </ul>
      <Pager {...paging} linkTo={linkTo} />
    </>
  );
}

function Card({ game }: { game: Game }): JSX.Element {
  const { t, language } = useVisit();
  const title = inLanguage(game.title, language);
  return (
    <li class="og-card">
      <a href={playLink(game.id)} tabIndex={-1}>
        <img src={thumbnailLink(game.id)} alt={title} width="400" height="220" loading="lazy" />
      </a>
      <h2 dir="auto">{title}</h2>
      <p dir="auto">{inLanguage(game.description, language)}</p>
      {game.added && <AddedActions game={game} />}
      <div class="og-card-foot">
        {game.scoring && <BestScore game={game} />}
        <FriendsLink game={game} />
        <a class="og-button og-primary" href={playLink(game.id)} aria-label={`${t('play')}: ${title}`}>
          {t('play')}
        </a>
      </div>
    </li>
  );
}

export function FriendsLink({ game }: { game: Game }): JSX.Element | null {
  const visit = useVisit();
  if (!isForFriends(game) || !offersMatches(visit)) return null;
  const text = visit.t('matches.title');
  const label = `${text}: ${inLanguage(game.title, visit.language)}`;
  return (
    <a class="og-button" href={`${MATCHES_PATH}?game=${game.id}`} aria-label={label}>
      {text}
    </a>
  );
}

function BestScore({ game }: { game: Game }): JSX.Element | null {
  const { t, hall, peer } = useVisit();
  const [best] = hall.index.board(game.id);
  if (!best) return peer.state === 'ready' && !game.added ? <p class="og-record">{t('noRecord')}</p> : null;
  return (
    <p class="og-record">
      {t('record')} <Points value={best.score} />
      <br />
      <Author id={best.author} />
    </p>
  );
}

interface FrameProps {
  game: Game;
  /** Missing for an .xdc that this browser cannot reach. */
  source?: string;
}

export function ShellView({ game, source }: FrameProps): JSX.Element {
  return (
    <>
      <PageHeader title={inLanguage(game.title, useVisit().language)} />
      <GameFrame game={game} source={source} />
    </>
  );
}

export function GameFrame({ game, source }: FrameProps): JSX.Element {
  const { language, host, hall, puzzles } = useVisit();
  const title = inLanguage(game.title, language);
  // Oasis sizes each of its own games by this class.
  const frame = {
    id: 'play',
    class: `game-iframe game-iframe-${game.id}`,
    src: source,
    allowFullScreen: true,
  };
  if (game.xdc) {
    return (
      <>
        <Unreachable hidden={source !== undefined} />
        {source && (
          <iframe {...frame} title={title} sandbox={SANDBOX} allow="autoplay; gamepad; fullscreen" />
        )}
        <FrameTroubles />
        <FrameOffer />
      </>
    );
  }
  // The kit reads these from its frame, to say that a game is submitted and to offer Submit only where it can work.
  const latest = (scores: Score[]): string =>
    JSON.stringify(scores.slice(-CONFIRMED_SCORES).map((score) => [score.score, timeOf(score, Date.now())]));
  const facts = host.isPublic
    ? { 'data-public': '' }
    : {
        'data-published': latest(hall.index.ownScores(game.id)),
        'data-withdrawn': latest(hall.index.ownWithdrawn(game.id)),
        'data-puzzle-days': puzzles.publishedDays(game.id).join(' '),
      };
  return (
    <>
      <iframe {...frame} title={title} {...facts} />
      {needsMatch(game) && <FrameTroubles />}
      {needsMatch(game) && <FrameOffer />}
    </>
  );
}
