// The form that starts a match.
import { randomUUID } from 'node:crypto';
import type { JSX } from 'preact';
import { DAYS, DEFAULT_DAYS } from '../../matches/messages.ts';
import { shortId } from '../../ssb/message.ts';
import { appsText } from '../apps/words.ts';
import { displayName } from '../board-choice.ts';
import { contains, GAMES_A_PAGE, type Game, inLanguage, search } from '../catalog.ts';
import {
  HiddenFields,
  MATCHES_PATH,
  NothingFound,
  SearchField,
  thumbnailLink,
  useVisit,
} from '../views/layout.tsx';
import { friendsGames, isForFriends } from './access.ts';
import { recordText } from './groups.tsx';

/** Someone who follows more people gets a search box. */
const FRIENDS_SHOWN = 48;
/** The same for games, which stand above the friends and would push them far down. */
const GAMES_SHOWN = 6;

export function NewMatchForm({
  game: wanted,
  friend,
  query,
  gameQuery,
}: {
  game?: Game;
  friend?: string;
  query: string;
  gameQuery: string;
}): JSX.Element {
  const visit = useVisit();
  const { t, language, peer } = visit;
  const games = friendsGames(visit, GAMES_SHOWN + 1);
  const hits = gameQuery ? search(visit.catalog, gameQuery, language).filter(isForFriends) : [];
  const listed = hits.length > 0 ? hits.slice(0, GAMES_A_PAGE) : games.slice(0, GAMES_SHOWN);
  const chosen =
    wanted ?? listed.find(({ friends }) => friends?.max === 2 && friend && !gameQuery) ?? listed[0];
  // The game that the user came with must be in view.
  const isPutFirst = wanted && (wanted.added || !listed.includes(wanted));
  const offered = isPutFirst ? [...new Set([wanted, ...listed])] : listed;
  const followed = peer.people.withRelation('following');
  const found = followed
    .map((id) => ({ id, name: displayName(visit, id) }))
    .filter(({ id, name }) => id !== friend && contains(`${name} ${id}`, query))
    .sort(
      (a, b) =>
        Number(a.name === shortId(a.id)) - Number(b.name === shortId(b.id)) || a.name.localeCompare(b.name),
    );
  const shown = [...(friend ? [friend] : []), ...found.slice(0, FRIENDS_SHOWN).map(({ id }) => id)];
  return (
    <section class="og-panel" id="new">
      <h2>{t('matches.new')}</h2>
      <p class="og-footnote">{t('matches.about')}</p>
      {games.length > GAMES_SHOWN && (
        <form method="GET" action={MATCHES_PATH} class="og-field">
          <HiddenFields fields={{ ...(friend && { with: friend }), ...(query && { q: query }) }} />
          <SearchField name="find" query={gameQuery} label={t('search.label')} />
        </form>
      )}
      {gameQuery && hits.length === 0 && <NothingFound query={gameQuery} />}
      {followed.length > FRIENDS_SHOWN && (
        <form method="GET" action={MATCHES_PATH} class="og-field">
          <HiddenFields
            fields={{ ...(wanted && { game: wanted.id }), ...(gameQuery && { find: gameQuery }) }}
          />
          <SearchField query={query} label={t('peer.search')} />
        </form>
      )}
      <form method="POST" action="/games/new-match" class="og-new-match">
        <HiddenFields fields={{ token: randomUUID() }} />
        <fieldset class="og-choices">
          <legend>{t('matches.game')}</legend>
          {offered.map((game) => (
            <label key={game.id}>
              <input type="radio" name="game" value={game.id} checked={game === chosen} />
              <img src={thumbnailLink(game.id)} alt="" width="400" height="220" loading="lazy" />
              <span>
                <bdi>{inLanguage(game.title, language)}</bdi>
                <FriendCount game={game} />
              </span>
            </label>
          ))}
        </fieldset>
        <fieldset class="og-choices">
          <legend>{t('matches.with')}</legend>
          {shown.length === 0 && (
            <p class="og-empty">{query ? t('peer.nobody', { query }) : t('matches.noFriends')}</p>
          )}
          {shown.map((id) => (
            <label key={id}>
              <input type="checkbox" name="with" value={id} checked={id === friend} />
              <span>
                <bdi>{displayName(visit, id)}</bdi>
                {peer.people.hasAmbiguousName(id) && <small dir="ltr">{shortId(id)}</small>}
                <small>{recordText(visit, [peer.id ?? '', id])}</small>
                {!peer.people.hears(id, peer.id ?? '') && <small>{t('matches.notFollower')}</small>}
              </span>
            </label>
          ))}
        </fieldset>
        <label class="og-paste">
          {t('matches.paste')}
          <input
            type="text"
            name="with"
            dir="ltr"
            placeholder="@….ed25519"
            autocomplete="off"
            spellcheck={false}
          />
        </label>
        <fieldset class="og-choices og-days">
          <legend>{t('time.limit')}</legend>
          {DAYS.map((days) => (
            <label key={days}>
              <input type="radio" name="days" value={days} checked={days === DEFAULT_DAYS} />
              <span>{t.number(days, { style: 'unit', unit: 'day', unitDisplay: 'long' })}</span>
            </label>
          ))}
          <p class="og-footnote">{t('time.limitHint')}</p>
        </fieldset>
        <button type="submit" class="og-primary">
          {t('matches.start')}
        </button>
        <div class="og-actions og-open-challenge">
          <p class="og-footnote">
            {t('challenge.hint')}{' '}
            {offered.some(({ added }) => added) && appsText(language)('apps.challengeHint')}
          </p>
          <button type="submit" formaction="/games/open-challenge">
            {t('challenge.open')}
          </button>
        </div>
      </form>
    </section>
  );
}

function FriendCount({ game: { friends } }: { game: Game }): JSX.Element {
  const { t } = useVisit();
  const [min, max] = [(friends?.min ?? 2) - 1, (friends?.max ?? 2) - 1];
  return (
    <small>
      {min === max ? t('matches.friendCount', { number: min }) : t('matches.friendRange', { min, max })}
    </small>
  );
}
