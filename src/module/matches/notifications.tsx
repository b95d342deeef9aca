// What a notification of the user's turn says, and the forms and routes by which they choose which come.
import type { Context } from 'koa';
import type { JSX } from 'preact';
import { pickLanguage } from '../../games/kit/languages.ts';
import type { Match } from '../../matches/match.ts';
import type { TurnNotification } from '../../matches/page/wire.ts';
import { displayName } from '../board-choice.ts';
import { readFields, textField } from '../body.ts';
import { inLanguage } from '../catalog.ts';
import { Refusal } from '../refusal.ts';
import { NO_REQUEST } from '../security.ts';
import { sendJson } from '../send-page.tsx';
import { type Site, textIn, type Visit, visitOf } from '../site.ts';
import { HiddenFields, MATCHES_PATH, matchLink, matchPartLink, useVisit } from '../views/layout.tsx';
import { findMatch, isBlocked, otherMembers, readyToShow } from './access.ts';
import { shorten } from './row.tsx';
import { missingApp } from './travel.ts';

const SETTINGS_LINK = `${MATCHES_PATH}#notifications`;
/** The host's settings are asked for while nobody is visiting. */

/** It names the game and the friends, and nothing that was played or said. */
function notificationOf(site: Site, language: Visit['language'], matches: Match[]): TurnNotification | null {
  const t = textIn(language);
  const [match] = matches;
  const title = t('matches.section.yourTurn');
  if (!match) return null;
  if (matches.length > 1)
    return { title, text: t('turns.several', { number: matches.length }), link: MATCHES_PATH };
  const known = site.catalog.get(match.game);
  const missing = missingApp(site, match);
  const game = known ? inLanguage(known.title, language) : (missing?.name ?? match.game);
  const friends = otherMembers(site, match).filter((id) => !isBlocked(site, id));
  const names = friends.map((id) => shorten(displayName(site, id)));
  const text = names.length > 0 ? t('turns.one', { game, names }) : game;
  return { title, text, link: known || missing ? matchLink(match) : MATCHES_PATH };
}

export function notifyThroughHost(site: Site, matches: Match[]): void {
  const { host } = site;
  try {
    if (!host.notify || host.isPublic || host.isSwitchedOn?.(NO_REQUEST) === false) return;
    const notification = notificationOf(site, pickLanguage([host.language?.(NO_REQUEST)]), matches);
    if (notification) host.notify(notification);
  } catch (error) {
    site.warn(`No notification of a turn: ${(error as Error).message}`);
  }
}

export function takeNotification(ctx: Context, site: Site): void {
  const { language } = visitOf(ctx, site);
  sendJson(ctx, 200, { notification: notificationOf(site, language, site.notifier.take()) });
}

/** With `match`, for that one alone. `browser` switches them on, and asks for the browser's too. */
export async function chooseNotifications(ctx: Context, site: Site): Promise<void> {
  const fields = await readFields(ctx);
  const [id, choice] = [textField(fields, 'match'), textField(fields, 'notify')];
  if (!['on', 'off', ...(id ? [] : ['browser'])].includes(choice)) throw new Refusal(400, 'unreadable');
  await readyToShow(site);
  if (site.peer.id === null)
    throw new Refusal(503, 'unreachable', { action: ctx.path, fields: { match: id, notify: choice } });
  const match = id ? findMatch(site, id) : undefined;
  site.notifier.choose(match?.id ?? 'off', choice === 'off');
  if (choice === 'browser') site.notifier.choose('browser', true);
  ctx.redirect(match ? matchPartLink(match, 'muting') : SETTINGS_LINK);
}

/** The script shows what concerns the browser, since only it knows what that allows. */
export function NotificationSettings(): JSX.Element {
  const { t, host, notifier } = useVisit();
  const isOff = notifier.isChosen('off');
  const hasAsked = notifier.isChosen('browser');
  const canCome = hasAsked || host.notify !== undefined;
  return (
    <section class="og-panel" id="notifications">
      <h2>{t('turns.notifications')}</h2>
      <p class="og-footnote">
        {isOff && t('turns.areOff')}
        {!isOff && t(host.notify ? 'turns.fromHost' : hasAsked ? 'turns.fromBrowser' : 'turns.notAsked')}
      </p>
      <p id="browser-refuses" role="status" hidden>
        {t('turns.browserRefuses')}
      </p>
      <div class="og-actions">
        {!isOff && (
          <form method="POST" action="/games/notifications" id="ask-browser" data-asked={hasAsked} hidden>
            <HiddenFields fields={{ notify: 'browser' }} />
            <button type="submit">{t('turns.askBrowser')}</button>
          </form>
        )}
        {(isOff || canCome) && (
          <form method="POST" action="/games/notifications">
            <HiddenFields fields={{ notify: isOff ? 'on' : 'off' }} />
            <button type="submit">{t(isOff ? 'settings.switchOn' : 'settings.switchOff')}</button>
          </form>
        )}
      </div>
    </section>
  );
}

export function MuteForm({ match }: { match: Match }): JSX.Element {
  const { t, matchList, notifier } = useVisit();
  const isMuted = notifier.isChosen(match.id);
  return (
    <div id="mute" class="og-live" data-live>
      {!matchList.statusOf(match).isFinished && !notifier.isChosen('off') && (
        <form method="POST" action="/games/notifications" class="og-actions" id="muting">
          <HiddenFields fields={{ match: match.id, notify: isMuted ? 'on' : 'off' }} />
          <a href={SETTINGS_LINK} class="og-button">
            {t('turns.notifications')}
          </a>
          <button type="submit">{t(isMuted ? 'turns.unmute' : 'turns.mute')}</button>
        </form>
      )}
    </div>
  );
}
