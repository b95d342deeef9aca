// The matches that wait for the user, as other pages tell of them: in the tab's title, and as the next one to play.
import type { JSX } from 'preact';
import type { Match } from '../../matches/match.ts';
import type { Site, Visit } from '../site.ts';
import { matchLink, useVisit } from '../views/layout.tsx';
import { gameOfMatch } from './access.ts';

/** The one that has waited longest is last. Until all are judged there is none, since a turn could be wrong. */
export function waitingMatches({ host, matches, matchList }: Site): Match[] {
  return host.isPublic || matches.state !== 'ready' ? [] : matchList.sections().yourTurn;
}

/** A match's shell counts the others too, but says "Your turn" only of its own. */
export function titleWithTurns(visit: Visit, title: string, shownMatch: string): string {
  const waiting = waitingMatches(visit);
  if (waiting.length === 0) return title;
  const isHere = shownMatch === '' || waiting.some(({ id }) => id === shownMatch);
  const turn = isHere ? `${visit.t('matches.section.yourTurn')} · ` : '';
  return `(${visit.t.number(waiting.length)}) ${turn}${title}`;
}

export function NextMatch({ match }: { match: Match }): JSX.Element | null {
  const visit = useVisit();
  if (visit.matchList.statusOf(match).isYourTurn) return null;
  const next = waitingMatches(visit).findLast(
    (other) => gameOfMatch(visit, other) && !visit.matches.needsUpdate(other),
  );
  return next ? (
    <a class="og-button og-primary og-next" href={matchLink(next)}>
      {visit.t('turns.next')}
    </a>
  ) : null;
}
