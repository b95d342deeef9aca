// Open challenges: making, withdrawing and accepting one, and their list.
import type { Context } from 'koa';
import type { JSX } from 'preact';
import type { OpenChallenge } from '../../matches/challenges.ts';
import type { Match } from '../../matches/match.ts';
import { matchIdOf } from '../../matches/messages.ts';
import { displayName } from '../board-choice.ts';
import { type Fields, readFields, textField } from '../body.ts';
import { type Game, inLanguage } from '../catalog.ts';
import { Refusal, withPeer } from '../refusal.ts';
import { relativeTime } from '../relative-time.ts';
import type { Site } from '../site.ts';
import { Author, HiddenFields, MATCHES_PATH, matchLink, thumbnailLink, useVisit } from '../views/layout.tsx';
import { fitsGame, readyToSend } from './access.ts';
import { invite, nonceOf, type Offer, parseDays } from './actions.ts';

export async function openChallenge(ctx: Context, site: Site): Promise<void> {
  const fields = await readFields(ctx);
  const [game, days] = [gameForTwo(site, fields), parseDays(fields)];
  const retry = { action: ctx.path, fields: { game: game.id, days: String(days) } };
  await readyToSend(site, retry);
  await withPeer(site.challenges.set(game.id, true, days), retry);
  ctx.redirect(`${MATCHES_PATH}#challenges`);
}

export async function withdrawChallenge(ctx: Context, site: Site): Promise<void> {
  const { id } = gameForTwo(site, await readFields(ctx));
  const retry = { action: ctx.path, fields: { game: id } };
  await readyToSend(site, retry);
  await withPeer(site.challenges.set(id, false), retry);
  ctx.redirect(MATCHES_PATH);
}

export async function acceptChallenge(ctx: Context, site: Site): Promise<void> {
  const fields = await readFields(ctx);
  const [game, author] = [gameForTwo(site, fields), textField(fields, 'author')];
  const retry = { action: ctx.path, fields: { game: game.id, author } };
  await readyToSend(site, retry);
  const challenge = site.challenges.find(author, game.id);
  const accepted = challenge && matchFor(site, game, challenge);
  if (accepted) return ctx.redirect(matchLink(accepted));
  if (!challenge || !site.challenges.stands(author, game.id)) throw new Refusal(400, 'noChallenge');
  await invite(ctx, site, offerFor(game, challenge), retry);
}

function gameForTwo({ catalog }: Site, fields: Fields): Game {
  const game = catalog.get(textField(fields, 'game'));
  if (!game) throw new Refusal(400, 'unknownGame');
  if (!fitsGame(game, 2)) throw new Refusal(400, 'notForTwo');
  return game;
}

function offerFor(game: Game, { author, at, days }: OpenChallenge): Offer {
  return { game, friends: [author], token: `challenge ${at}`, days };
}

/** The match that the user has started by accepting it. */
function matchFor({ peer, matches }: Site, game: Game, challenge: OpenChallenge): Match | undefined {
  return matches.find(matchIdOf(peer.id ?? '', nonceOf(offerFor(game, challenge))));
}

export function OpenChallenges(): JSX.Element | null {
  const { t, challenges } = useVisit();
  const standing = challenges.standing();
  if (standing.length === 0) return null;
  return (
    <section class="og-panel" id="challenges">
      <h2>{t('challenge.title')}</h2>
      <ul class="og-rows">
        {standing.map((challenge) => (
          <ChallengeRow key={challenge.author + challenge.game} challenge={challenge} />
        ))}
      </ul>
    </section>
  );
}

function ChallengeRow({ challenge }: { challenge: OpenChallenge }): JSX.Element | null {
  const visit = useVisit();
  const { t, language, catalog, peer } = visit;
  const { author, days, ends } = challenge;
  const game = catalog.get(challenge.game);
  if (!game) return null;
  const title = inLanguage(game.title, language);
  const isOwn = author === peer.id;
  const isAccepted = matchFor(visit, game, challenge) !== undefined;
  const action = t(isOwn ? 'challenge.withdraw' : isAccepted ? 'matches.open' : 'challenge.accept');
  return (
    <li class="og-row">
      <img src={thumbnailLink(game.id)} alt="" width="400" height="220" />
      <div>
        <h3>
          <bdi>{title}</bdi>
        </h3>
        <p>{isOwn ? t('challenge.yours') : <Author id={author} />}</p>
        <p class="og-footnote" data-ticks>
          {game.server.match && `${t('time.daysAMove', { count: days })} · `}
          {t('challenge.ends', { when: relativeTime(ends, language) })}
        </p>
      </div>
      <form
        method="POST"
        action={isOwn ? '/games/withdraw-challenge' : '/games/accept-challenge'}
        class="og-actions"
      >
        <HiddenFields fields={{ ...(!isOwn && { author }), game: game.id }} />
        <button
          type="submit"
          class={isOwn || isAccepted ? undefined : 'og-primary'}
          aria-label={`${action}: ${title}, ${displayName(visit, author)}`}
        >
          {action}
        </button>
      </form>
    </li>
  );
}
