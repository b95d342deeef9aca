// A friend's game that the user lacks: the question before it is fetched, `POST /games/accept-game`, and the progress.
import type { Context } from 'koa';
import type { JSX } from 'preact';
import { APP_FAULTS, type AppFault, MAX_APP_BYTES } from '../../apps/archive.ts';
import { creatorOf, isFinishedFor, type Match } from '../../matches/match.ts';
import type { SentApp } from '../../matches/messages.ts';
import { USUAL_BLOB_LIMIT } from '../../ssb/blobs.ts';
import { isNoSpace } from '../../ssb/handle.ts';
import { WhatGetsOut } from '../apps/views.tsx';
import { appsText } from '../apps/words.ts';
import { displayName } from '../board-choice.ts';
import { readFields, textField } from '../body.ts';
import { Refusal } from '../refusal.ts';
import { sendPage } from '../send-page.tsx';
import { type Site, visitOf } from '../site.ts';
import { Author, HiddenFields, matchLink, PageHeader, useVisit } from '../views/layout.tsx';
import { findMatch, readyToShow } from './access.ts';
import { FollowedBy, LeaveLink } from './row.tsx';
import { sizeText } from './texts.ts';
import { mayLackGame, missingApp } from './travel.ts';

export async function acceptGame(ctx: Context, site: Site): Promise<void> {
  const id = textField(await readFields(ctx), 'match');
  const retry = { action: ctx.path, fields: { match: id } };
  if (!(await readyToShow(site)) && !site.matchList.find(id)) throw new Refusal(503, 'unreachable', retry);
  const match = findMatch(site, id);
  // The file of a game that was removed a moment ago is still here.
  site.apps.undoRemove(match.game);
  if (site.catalog.has(match.game)) return ctx.redirect(matchLink(match));
  const app = missingApp(site, match);
  if (!app?.blob || !app.key) throw new Refusal(400, 'gameNotSent');
  const hindrance = hindranceOf(site, app);
  if (hindrance) {
    ctx.status = APP_FAULTS[hindrance];
    const view = [
      <PageHeader key="header" title={app.name} />,
      <MissingGame key="game" match={match} app={app} />,
    ];
    return sendPage(ctx, visitOf(ctx, site), app.name, view);
  }
  try {
    site.travel.accept({ match: id, game: match.game, ...app, blob: app.blob, key: app.key });
  } catch (error) {
    throw isNoSpace(error) ? new Refusal(503, 'diskFull', retry) : error;
  }
  ctx.redirect(matchLink(match));
}

function hindranceOf({ apps }: Site, { size }: SentApp): AppFault | undefined {
  if (apps.folder === undefined) return 'appNoFolder';
  return size > MAX_APP_BYTES ? 'appTooLarge' : undefined;
}

/** Stands where the frame will. The page is loaded again once the game is here. */
export function MissingGame({ match, app }: { match: Match; app: SentApp }): JSX.Element {
  const visit = useVisit();
  const { t, language, peer, matches, travel } = visit;
  const sender = creatorOf(match);
  const values = { name: displayName(visit, sender), size: sizeText(t, app.size) };
  const progress = travel.progressOf(match.id);
  const hindrance = app.blob && app.key ? hindranceOf(visit, app) : 'gameNotSent';
  const fault = hindrance || (progress !== 'waiting' && progress);
  return (
    <section class="og-panel og-arrival" id="play" data-live>
      <h2>{t(progress === 'waiting' ? 'travel.coming' : 'travel.question', { game: app.name })}</h2>
      {sender === peer.id ? (
        <p>{t('travel.removed', values)}</p>
      ) : (
        <p>
          {t('travel.sentBy')} <Author id={sender} /> · <bdi class="og-size">{values.size}</bdi>
        </p>
      )}
      {matches.isFromStranger(match) && (
        <p class="og-footnote">
          <FollowedBy id={sender} />
        </p>
      )}
      <div role="status">
        {progress === 'waiting' && <p>{t('travel.waiting', values)}</p>}
        {progress === 'waiting' && app.size >= USUAL_BLOB_LIMIT && <p>{t('travel.large')}</p>}
        {fault && (
          <p class="og-notice og-problem">
            {fault === 'diskFull' || fault === 'noBlobs' || fault === 'gameNotSent'
              ? t(`cause.${fault}`)
              : appsText(language)(`cause.${fault}`)}{' '}
            {fault !== 'diskFull' && fault !== 'appNoFolder' && t('travel.askForFile', values)}
          </p>
        )}
      </div>
      {!hindrance && !progress && <p>{t('travel.unchecked')}</p>}
      {!hindrance && !progress && <WhatGetsOut />}
      <form method="POST" action="/games/accept-game" class="og-actions">
        <HiddenFields fields={{ match: match.id }} />
        {!hindrance && progress !== 'waiting' && (
          <button type="submit" class="og-primary">
            {t(progress ? 'refusal.retry' : 'travel.accept')}
          </button>
        )}
        {/* On its own it would stand where Add was, under a second tap. The match's panel has it then. */}
        {progress !== 'waiting' && !isFinishedFor(match, peer.id ?? '') && <LeaveLink match={match} />}
      </form>
    </section>
  );
}

/** Why the user's own game may not reach a friend who has not moved yet. */
export function travelWarning(
  { peer }: Site,
  match: Match,
): 'travel.notCarried' | 'travel.large' | undefined {
  const { app } = match;
  if (!app || creatorOf(match) !== peer.id || !mayLackGame(match)) return undefined;
  if (!app.blob) return 'travel.notCarried';
  return app.size >= USUAL_BLOB_LIMIT ? 'travel.large' : undefined;
}
