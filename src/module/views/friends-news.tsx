// The top of the lobby: matches that wait for the user, and what the people they follow have scored.
import type { JSX } from 'preact';
import { type FriendScore, latestFriendScores } from '../../hall/friend-scores.ts';
import { creatorOf } from '../../matches/match.ts';
import { inLanguage } from '../catalog.ts';
import { offersMatches } from '../matches/access.ts';
import { OpenChallenges } from '../matches/challenges.tsx';
import { strangersLink } from '../matches/list.tsx';
import { FollowedBy, MatchRows } from '../matches/row.tsx';
import { Author, challengeLink, MATCHES_PATH, Points, playLink, ScoreDate, useVisit } from './layout.tsx';

const MATCHES_SHOWN = 4;
const STRANGERS_SHOWN = 2;

export function FriendsNews(): JSX.Element | null {
  const visit = useVisit();
  const { t, host, hall, peer, catalog } = visit;
  if (host.isPublic) return null;
  const scores = latestFriendScores(hall.index, peer.people.withRelation('following'), [...catalog.keys()]);
  return (
    <>
      <div id="matches" class="og-live" data-live>
        {/* Until all are judged, a match could be shown with the wrong turn. */}
        {visit.matches.state === 'ready' && <WaitingMatches />}
        {offersMatches(visit) && <OpenChallenges />}
      </div>
      {scores.length > 0 && (
        <section class="og-panel">
          <h2>{t('friends.scores')}</h2>
          <ul class="og-rows">
            {scores.map((row) => (
              <ScoreRow key={row.score.key} {...row} />
            ))}
          </ul>
        </section>
      )}
    </>
  );
}

function WaitingMatches(): JSX.Element {
  const visit = useVisit();
  const { t } = visit;
  const { yourTurn, news, strangers } = visit.matchList.sections();
  const shownNews = news.slice(0, Math.max(MATCHES_SHOWN - yourTurn.length, 0));
  const inviters = [...new Set(strangers.map(creatorOf))].slice(0, STRANGERS_SHOWN);
  return (
    <>
      {yourTurn.length > 0 && (
        <MatchRows title={t('matches.section.yourTurn')} matches={yourTurn.slice(0, MATCHES_SHOWN)} />
      )}
      {shownNews.length > 0 && <MatchRows title={t('matches.section.news')} matches={shownNews} />}
      {yourTurn.length + news.length > MATCHES_SHOWN && (
        <a class="og-button og-shortcut" href={MATCHES_PATH}>
          {t('matches.all')}
        </a>
      )}
      {strangers.length > 0 && (
        <div class="og-notice" id="strangers">
          <a class="og-button" href={strangersLink(visit)}>
            {t('matches.strangers', { count: strangers.length })}
          </a>
          {inviters.map((id) => (
            <p key={id} class="og-footnote">
              <Author id={id} /> · <FollowedBy id={id} />
            </p>
          ))}
        </div>
      )}
    </>
  );
}

function ScoreRow({ score, hasPassedYou }: FriendScore): JSX.Element {
  const visit = useVisit();
  const { t, catalog, language } = visit;
  const game = catalog.get(score.game);
  return (
    <li class="og-row">
      <div>
        <p>
          <Author id={score.author} />{' '}
          {hasPassedYou && <span class="og-badge og-passed">{t('friends.passedYou')}</span>}
        </p>
        <p class="og-footnote">
          <Points value={score.score} /> ·{' '}
          <a href={playLink(score.game)}>{game && inLanguage(game.title, language)}</a> ·{' '}
          <ScoreDate score={score} />
        </p>
      </div>
      {offersMatches(visit) && (
        <a class="og-button" href={challengeLink(score.author, game)}>
          {t('matches.challenge')}
        </a>
      )}
    </li>
  );
}
