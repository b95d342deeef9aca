// What keeps a match from going on, each with its way out: the user's own peer, a block, or a feed that is not copied.
import type { JSX } from 'preact';
import { isOut, type Match } from '../../matches/match.ts';
import { displayName } from '../board-choice.ts';
import { HiddenFields, useVisit, withQuery } from '../views/layout.tsx';
import { travelWarning } from './accept-game.tsx';
import { otherMembers } from './access.ts';

export function Obstacles({ match }: { match: Match }): JSX.Element | null {
  const visit = useVisit();
  const { t, peer, matches, matchList, embeddedPeer } = visit;
  const { people } = peer;
  const me = peer.id ?? '';
  const nameOf = (id: string): string => displayName(visit, id);
  const isOver = matchList.statusOf(match).isFinished;
  const others = isOver ? [] : otherMembers(visit, match).filter((id) => !isOut(match, id));
  const warning = travelWarning(visit, match);
  const held = embeddedPeer?.held();

  const noticeOf = (id: string): JSX.Element | false => {
    const name = nameOf(id);
    if (people.isBlocking(me, id))
      return (
        <div key={id}>
          <p>{t('matches.blocked', { name })}</p>
          <a class="og-button" href={withQuery('/games/block-author', { id })}>
            {t('action.unblock')}
          </a>
        </div>
      );
    if (people.isBlocking(id, me)) return <p key={id}>{t('matches.blocksYou', { name })}</p>;
    if (!people.hears(me, id))
      return (
        <form key={id} method="POST" action="/games/follow-member">
          <HiddenFields fields={{ match: match.id, member: id }} />
          <p>{t('matches.cannotHear', { name })}</p>
          <button type="submit" class="og-primary">
            {t('action.follow')}
          </button>
        </form>
      );
    // Whom someone follows is known only from their feed, so this comes last.
    return (
      !people.hears(id, me) && (
        <p key={id}>
          {t('matches.cannotBeHeard', { name })}{' '}
          <code class="og-copy" dir="ltr">
            {me}
          </code>
        </p>
      )
    );
  };
  const blocksAmongOthers = others.flatMap((id) =>
    others
      .filter((other) => people.isBlocking(id, other))
      .map((other) => (
        <p key={id + other}>{t('matches.blockBetween', { name: nameOf(id), other: nameOf(other) })}</p>
      )),
  );
  const notices = [
    held && (
      <div key="held">
        <p>{t(`cause.${held}`, { command: embeddedPeer?.confirmCommand ?? '' })}</p>
        {held !== 'diskFull' && (
          <a class="og-button" href="/peer">
            {t('peer.title')}
          </a>
        )}
      </div>
    ),
    !held && peer.state === 'unreachable' && <p key="away">{t('cause.unreachable')}</p>,
    matches.needsUpdate(match) && <p key="newer">{t('matches.newer')}</p>,
    !isOver && warning && <p key="travel">{t(warning)}</p>,
    ...others.map(noticeOf),
    ...blocksAmongOthers,
  ].filter(Boolean);
  return notices.length > 0 ? (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it may scroll, and a keyboard must be able to do that.
    <div class="og-notice og-problem" tabIndex={0}>
      {notices}
    </div>
  ) : null;
}
