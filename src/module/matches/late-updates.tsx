// Says so when a page has not been handed all that its friends sent, and why.
import type { JSX } from 'preact';
import type { Match } from '../../matches/match.ts';
import { displayName } from '../board-choice.ts';
import { useVisit } from '../views/layout.tsx';
import { isBlocked } from './access.ts';
import { awaitedMembers } from './page-updates.ts';

export function LateUpdates({ match }: { match: Match }): JSX.Element | null {
  const visit = useVisit();
  const { t, peer, matches } = visit;
  const names = awaitedMembers(visit, match).map((id) => displayName(visit, id));
  const parts = (matches.open(match)?.parts ?? []).flatMap(({ latest }, member) => {
    const id = match.members[member] ?? '';
    if (!latest || id === peer.id || isBlocked(visit, id) || match.left.includes(member)) return [];
    const name = displayName(visit, id);
    return latest === 'dropped' ? t('updates.dropped', { name }) : t('updates.coming', { name, ...latest });
  });
  const lines = [...(names.length > 0 ? [t('updates.awaited', { names })] : []), ...parts];
  return lines.length > 0 ? (
    <div class="og-notice" id="late-updates">
      {lines.map((line) => (
        <p key={line}>{line}</p>
      ))}
    </div>
  ) : null;
}
