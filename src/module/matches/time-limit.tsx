// Days a move: the time that is left, when each member was last heard from, and the claim.
import type { Context } from 'koa';
import type { JSX } from 'preact';
import { isSilent, type Match } from '../../matches/match.ts';
import { displayName } from '../board-choice.ts';
import { Refusal, withPeer } from '../refusal.ts';
import { relativeTime } from '../relative-time.ts';
import { type Site, visitOf } from '../site.ts';
import { HiddenFields, matchLink, useVisit } from '../views/layout.tsx';
import { otherMembers } from './access.ts';
import { readMatchForm } from './actions.ts';

/** By feed id. Null for someone who has never been heard from, and missing if the peer did not say. */
export type LastHeard = ReadonlyMap<string, number | null>;

export async function lastHeardIn(site: Site, match: Match): Promise<LastHeard> {
  const asked = site.peer.state === 'ready' ? otherMembers(site, match) : [];
  const answers = await Promise.allSettled(
    asked.map(async (id) => [id, await site.peer.lastHeard(id)] as const),
  );
  return new Map(answers.flatMap((answer) => (answer.status === 'fulfilled' ? [answer.value] : [])));
}

export async function claim(ctx: Context, site: Site): Promise<void> {
  const { match, member, retry } = await readMatchForm(ctx, site);
  // The form names one of the silent, so that a second press is no mistake.
  const outcome = isSilent(match, member) ? 'sent' : await withPeer(site.matchSender.claim(match.id), retry);
  if (outcome === 'nobody' && !isSilent(match, member)) throw new Refusal(400, 'nobodyLate');
  if (outcome === 'full') throw new Refusal(400, 'claimsFull');
  if (typeof outcome === 'object') {
    const when = relativeTime(Date.now() + outcome.waitMs, visitOf(ctx, site).language);
    throw new Refusal(400, 'claimEarly', undefined, { when });
  }
  ctx.redirect(matchLink(match));
}

/** Nothing where no clock runs. `data-ticks` has an open page ask for it again now and then. */
export function TimeLeft({ match }: { match: Match }): JSX.Element | null {
  const { t, language, matchList } = useVisit();
  const { deadline } = match.standing;
  const { isFinished, isYourTurn } = matchList.statusOf(match);
  if (deadline === null || isFinished) return null;
  const isUp = isYourTurn
    ? 'time.mayStillMove'
    : matchList.claimable(match).length > 0
      ? 'time.mayClaim'
      : 'time.up';
  return (
    <span class="og-time-left" data-ticks>
      {deadline > Date.now() ? t('time.left', { when: relativeTime(deadline, language) }) : t(isUp)}
    </span>
  );
}

export function HeardFrom({ id, heard }: { id: string; heard: LastHeard }): JSX.Element | null {
  const { t, language } = useVisit();
  const time = heard.get(id);
  if (time === undefined) return null;
  return (
    <span data-ticks>
      {time === null
        ? t('time.neverHeard')
        : t('time.lastHeard', { when: relativeTime(Math.min(time, Date.now()), language) })}
    </span>
  );
}

/** Offers a claim, or says what one has done or is about to do. */
export function ClaimNotice({ match, heard }: { match: Match; heard: LastHeard }): JSX.Element | null {
  const visit = useVisit();
  const { t, peer, matchList } = visit;
  const me = peer.id ?? '';
  const { members, standing } = match;
  const idsOf = (places: number[]): string[] => places.map((member) => members[member] ?? '');
  const namesOf = (ids: string[]): string[] => ids.map((id) => displayName(visit, id));
  const late = idsOf(matchList.claimable(match));
  if (late.length > 0)
    return (
      // biome-ignore lint/a11y/noNoninteractiveTabindex: it may scroll, and a keyboard must be able to do that.
      <div class="og-notice" id="claim" tabIndex={0}>
        <form method="POST" action="/games/claim">
          <HiddenFields fields={{ match: match.id, member: late[0] ?? '' }} />
          <p>
            {late.map((id) => (
              <span key={id}>
                <bdi>{displayName(visit, id)}</bdi>:{' '}
                {heard.has(id) ? <HeardFrom id={id} heard={heard} /> : t('time.up')}.{' '}
              </span>
            ))}
          </p>
          <p class="og-aside">{t('claim.hint')}</p>
          <button type="submit">{t(members.length === 2 ? 'claim.forTwo' : 'claim.goOn')}</button>
        </form>
      </div>
    );
  const texts = isSilent(match, me)
    ? [t('claim.againstYou')]
    : [
        standing.isLastChance && t('claim.lastChance'),
        standing.mayReturn.length > 0 && t('claim.mayReturn', { names: namesOf(idsOf(standing.mayReturn)) }),
      ].filter(Boolean);
  return texts.length > 0 ? (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: as above.
    <div class="og-notice" id="claimed" tabIndex={0}>
      <p>{texts.join(' ')}</p>
    </div>
  ) : null;
}
