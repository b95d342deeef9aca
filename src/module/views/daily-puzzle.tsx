// The lobby's way into each game's daily puzzle, with the friends who have solved it.
import type { JSX } from 'preact';
import { words } from '../../generated/words/module-puzzle.ts';
import { type Game, inLanguage } from '../catalog.ts';
import { textFrom } from '../text-from.ts';
import { Author, playLink, useVisit } from './layout.tsx';

const FRIENDS_SHOWN = 12;

export function DailyPuzzles({ day }: { day: string }): JSX.Element {
  const games = [...useVisit().catalog.values()].filter(({ server }) => server.dailyPuzzle);
  return (
    <>
      {games.map((game) => (
        <DailyPuzzle key={game.id} game={game} day={day} />
      ))}
    </>
  );
}

function DailyPuzzle({ game, day }: { game: Game; day: string }): JSX.Element {
  const { language, host, peer, puzzles } = useVisit();
  const t = textFrom(words, language);
  const results = host.isPublic ? [] : puzzles.friendsWhoSolved(game.id, day);
  const isSolved = results.some(({ author }) => author === peer.id);
  const shown = results.filter(({ author }, place) => place < FRIENDS_SHOWN || author === peer.id);
  const awaitsFriends =
    !host.isPublic &&
    peer.state === 'ready' &&
    peer.people.withRelation('following').length > 0 &&
    results.every(({ author }) => author === peer.id);
  const title = t('puzzle.title', { game: inLanguage(game.title, language) });
  const action = t(isSolved ? 'puzzle.open' : 'puzzle.solve');
  return (
    <section class="og-panel og-puzzle" id={`puzzle-${game.id}`} aria-label={title} data-live>
      <div>
        <strong>{title}</strong>
        <p class="og-footnote">
          {t('puzzle.about')} {awaitsFriends && t('puzzle.nobody')}
        </p>
      </div>
      <a
        class={isSolved ? 'og-button' : 'og-button og-primary'}
        href={playLink(game.id, game.server.dailyPuzzle?.query)}
        aria-label={`${action}: ${title}`}
      >
        {action}
      </a>
      {shown.length > 0 && (
        <ul>
          {shown.map(({ author, tries, hints }) => (
            <li key={author}>
              {author === peer.id ? <b>{t('puzzle.you')}</b> : <Author id={author} />}{' '}
              <small>
                ✓ {t('puzzle.tries', { count: tries })}
                {hints > 0 && ` · ${t('puzzle.hints', { count: hints })}`}
              </small>
            </li>
          ))}
          {results.length > shown.length && (
            <li>{t('puzzle.more', { count: results.length - shown.length })}</li>
          )}
        </ul>
      )}
    </section>
  );
}
