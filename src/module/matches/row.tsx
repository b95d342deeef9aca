// One match as the lobby and the list show it, and the parts of that which its shell shows too.
import type { JSX } from 'preact';
import { dayOf } from '../../games/kit/days.ts';
import { creatorOf, type Match, outcomeFor, wayOutFor } from '../../matches/match.ts';
import { displayName } from '../board-choice.ts';
import { inLanguage } from '../catalog.ts';
import type { Visit } from '../site.ts';
import { Author, matchLink, thumbnailLink, useVisit, withQuery } from '../views/layout.tsx';
import { gameOfMatch, isBlocked, otherMembers } from './access.ts';
import { sizeText, summaryText } from './texts.ts';
import { TimeLeft } from './time-limit.tsx';
import { missingApp } from './travel.ts';

/** A friend's own words are cut to this many characters. */
const TEXT_LENGTH = 80;
const FRIENDS_NAMED = 3;

export function MatchRows({ title, matches }: { title: string; matches: Match[] }): JSX.Element {
  return (
    <section class="og-panel">
      <h2>{title}</h2>
      <ul class="og-rows">
        {matches.map((match) => (
          <MatchRow key={match.id} match={match} />
        ))}
      </ul>
    </section>
  );
}

function MatchRow({ match }: { match: Match }): JSX.Element {
  const visit = useVisit();
  const { t, language, peer, matches, matchList } = visit;
  const game = gameOfMatch(visit, match);
  const { isYourTurn, isFinished, isNew, isFromStranger } = matchList.statusOf(match);
  const missing = missingApp(visit, match);
  const title = game ? inLanguage(game.title, language) : (missing?.name ?? match.game);
  const others = otherMembers(visit, match);
  const isUnanswered = wayOutFor(match, peer.id ?? '') === 'decline';
  const action = t(isYourTurn ? 'play' : 'matches.open');
  const names = others.map((id) => displayName(visit, id));
  const summary = summaryOf(visit, match);
  const { document } = match.standing;
  const name = document && !isBlocked(visit, match.members[document.by] ?? '') && document.text;
  return (
    <li class="og-row" id={`match-${match.id}`}>
      {game && <img src={thumbnailLink(game.id)} alt="" width="400" height="220" />}
      <div>
        <h3>
          <bdi>{title}</bdi> {isFinished && <Outcome match={match} />}
          {isNew && <span class="og-badge og-new">{t('matches.isNew')}</span>}{' '}
          {matchList.hasUnseenTalk(match) && <span class="og-badge og-new">{t('talk.new')}</span>}
        </h3>
        <p class="og-names">
          {others.map((id) => (
            <span key={id}>
              <Author id={id} />
            </span>
          ))}
        </p>
        {isFromStranger && (
          <p class="og-footnote">
            <FollowedBy id={creatorOf(match)} />
          </p>
        )}
        <p class="og-footnote">
          <time dateTime={dayOf(match.changed)}>{t.date(match.changed)}</time>
          {name && ' · '}
          {name && <bdi>{shorten(name)}</bdi>}
          {summary && ' · '}
          {summary && <bdi>{shorten(summary)}</bdi>}
          <TimeLeft match={match} />
        </p>
        {missing && <p class="og-footnote">{t('travel.notHere', { size: sizeText(t, missing.size) })}</p>}
        {!missing && (!game || matches.needsUpdate(match)) && (
          <p class="og-footnote">{t(game ? 'matches.newer' : 'matches.noGame')}</p>
        )}
      </div>
      <div class="og-actions">
        {!isFinished && (isUnanswered || !game) && <LeaveLink match={match} />}
        {(game || missing) && (
          <a
            class={isYourTurn ? 'og-button og-primary' : 'og-button'}
            href={matchLink(match)}
            aria-label={`${action}: ${title}, ${t.list(names)}`}
          >
            {action}
          </a>
        )}
      </div>
    </li>
  );
}

/** Who, of the people whom the user follows, follows this stranger. */
export function FollowedBy({ id }: { id: string }): JSX.Element {
  const visit = useVisit();
  const friends = visit.peer.people.friendsWhoFollow(id);
  const names = friends.slice(0, FRIENDS_NAMED).map((friend) => displayName(visit, friend));
  if (friends.length > FRIENDS_NAMED) names.push(`+${visit.t.number(friends.length - FRIENDS_NAMED)}`);
  return (
    <>{names.length > 0 ? visit.t('matches.followedBy', { names }) : visit.t('matches.followedByNobody')}</>
  );
}

/** In the reader's language, if it comes from the rules. */
export function summaryOf(visit: Visit, match: Match): string | null {
  const { summary } = match.standing;
  if (!summary) return null;
  if ('key' in summary) return summaryText(visit.catalog, match, summary, visit.language) ?? null;
  return isBlocked(visit, match.members[summary.by] ?? '') ? null : summary.text;
}

export function shorten(text: string): string {
  const characters = [...text];
  return characters.length > TEXT_LENGTH ? `${characters.slice(0, TEXT_LENGTH).join('')}…` : text;
}

export function Outcome({ match }: { match: Match }): JSX.Element | null {
  const { t, peer } = useVisit();
  const outcome = outcomeFor(match, peer.id ?? '');
  return (
    outcome && (
      <span class={`og-badge og-${outcome}`}>
        {t(`matches.outcome.${outcome}`, { bot: match.standing.bot ?? '' })}
      </span>
    )
  );
}

export function LeaveLink({ match }: { match: Match }): JSX.Element {
  const { t, peer } = useVisit();
  const way = wayOutFor(match, peer.id ?? '');
  return (
    <a class="og-button" href={withQuery('/games/leave-match', { match: match.id, as: way })}>
      {t(`matches.${way}`)}
    </a>
  );
}
