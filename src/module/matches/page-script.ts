// The script that gives a game's page `window.webxdc`: putting it into the page, and answering its requests.
import { readFileSync } from 'node:fs';
import type { Context } from 'koa';
import * as v from 'valibot';
import { packageFile } from '../../data/package.ts';
import type { Language } from '../../games/kit/languages.ts';
import { type AnyRules, viewOf } from '../../games/kit/match-rules.ts';
import {
  byteSize,
  MAX_LARGE_UPDATE_BYTES,
  MAX_UPDATE_BYTES,
  type Member,
  WEBXDC_TAG,
} from '../../games/kit/webxdc.ts';
import { creatorOf, type Match } from '../../matches/match.ts';
import type { MatchSetup, UpdatesResponse } from '../../matches/page/wire.ts';
import type { Play } from '../../matches/play.ts';
import { shortId } from '../../ssb/message.ts';
import { displayName } from '../board-choice.ts';
import { readJson } from '../body.ts';
import { builtPage, type CutPage, cutPage, joinPage } from '../built-page.ts';
import { type Game, needsMatch } from '../catalog.ts';
import { Refusal, withPeer } from '../refusal.ts';
import { sendJson } from '../send-page.tsx';
import { parameter, type Site, visitOf } from '../site.ts';
import {
  findMatch,
  gameOfMatch,
  isBlocked,
  readyToOpen,
  readyToSend,
  readyToShow,
  refuseIfPublic,
} from './access.ts';
import { keptStorage, storeStorage } from './page-storage.ts';
import { countSeen, PageSent, readUpdates, SENT_BYTES, sendPageUpdate } from './page-updates.ts';

/** webxdc.js for one page. It is safe inside a `<script>`. */
export function pageScript(setup: MatchSetup): string {
  const json = JSON.stringify(setup).replaceAll('<', '\\u003c');
  return `((MATCH_SETUP) => {${readFileSync(packageFile('dist/webxdc.js'), 'utf8')}})(${json});`;
}

/** The game's page, with the script ahead of the game's own. */
export async function matchPage(site: Site, game: Game, id: string): Promise<CutPage> {
  await readyToShow(site);
  const match = findMatch(site, id);
  if (gameOfMatch(site, match) !== game) throw new Refusal(404, 'unknownMatch');
  const memberOf = (addr: string): Member => {
    const name = displayName(site, addr);
    return { addr, name: site.peer.people.hasAmbiguousName(addr) ? `${name} ${shortId(addr)}` : name };
  };
  const setup: MatchSetup = {
    routes: `/games/${game.id}/`,
    matchId: match.id,
    members: match.members.map(memberOf),
    me: match.members.indexOf(site.peer.id ?? ''),
    isIsolated: false,
    storage: needsMatch(game) ? keptStorage(site, game.id, match.id) : undefined,
  };
  const [page, script] = [builtPage(game.id), `<script>${pageScript(setup)}</script>`];
  if (!needsMatch(game)) return { ...page, scripts: [Buffer.from(script), ...page.scripts] };
  return cutPage(
    Buffer.from(
      joinPage(page)
        .toString()
        .replace(WEBXDC_TAG, () => script),
    ),
  );
}

/** Oasis may have switched accounts under an open page. That page must neither read nor move as the other one. */
function matchOf(ctx: Context, site: Site): Match {
  refuseIfPublic(site);
  if (site.matches.state !== 'ready' || parameter(ctx, 'self') !== site.peer.id)
    throw new Refusal(503, 'unreachable');
  const match = findMatch(site, parameter(ctx, 'match'));
  if (match.game !== ctx.params.name) throw new Refusal(404, 'unknownMatch');
  return match;
}

export async function showUpdates(ctx: Context, site: Site): Promise<void> {
  await readyToOpen(site, parameter(ctx, 'match'));
  const match = matchOf(ctx, site);
  const play = site.matches.open(match);
  if (!play) throw new Refusal(503, 'unreachable');
  const { reading } = site.matches;
  const rules = site.matches.rulesOf(match);
  const after = parameter(ctx, 'reading') === reading ? Math.max(Number(parameter(ctx, 'after')) || 0, 0) : 0;
  const answer: UpdatesResponse = {
    reading,
    ...((!rules && readUpdates(site, match, after)) || { updates: [], total: play.updates.length }),
    given: rules && memberView(site, match, play, rules),
  };
  sendJson(ctx, 200, answer);
}

/** All that the page of a game with rules on the peer is ever given. */
function memberView(site: Site, match: Match, play: Play, rules: AnyRules): UpdatesResponse['given'] {
  const { members, standing } = match;
  if (!play.referee) throw new Refusal(404, 'unknownMatch');
  const me = members.indexOf(site.peer.id ?? '');
  const replaced = site.matchList.replacedBy(match);
  const context = {
    blocked: members.flatMap((id, member) => (isBlocked(site, id) ? member : [])),
    outOfTime: standing.silent,
    replaced: replaced
      .filter((other) => standing.ending === null && other.rules === match.rules)
      .filter((other) => !isBlocked(site, creatorOf(other)))
      .flatMap((other) => site.matches.open(other)?.referee ?? [])
      .map((other) => other.judge().state),
    earlier: () => site.groups.legaciesFor(match),
  };
  const { state } = play.referee.judge();
  return {
    view: viewOf(rules, state, me, context),
    isMyTurn: rules.waitingFor(state).includes(me),
    winners: rules.winners(state),
    replaces: replaced.map(({ id }) => id),
    sent: [...play.sentBy(me)],
  };
}

const SEND_STATUS = { sent: 200, left: 410, full: 422 };

export async function sendUpdate(
  ctx: Context,
  site: Site,
  language: Language = visitOf(ctx, site).language,
): Promise<void> {
  const body = v.safeParse(PageSent, await readJson(ctx, SENT_BYTES));
  if (!body.success)
    return sendJson(ctx, 400, {
      reason: `Send { id, update }, with a payload and at most ${MAX_LARGE_UPDATE_BYTES} bytes.`,
    });
  try {
    await readyToSend(site);
    const match = matchOf(ctx, site);
    if (site.matches.rulesOf(match) && byteSize(body.output.update) > MAX_UPDATE_BYTES)
      return sendJson(ctx, 400, { reason: `A move has at most ${MAX_UPDATE_BYTES} bytes.` });
    const outcome = await withPeer(sendPageUpdate(site, match, body.output, language));
    if (typeof outcome === 'string') return sendJson(ctx, SEND_STATUS[outcome], { outcome });
    if ('refused' in outcome) return sendJson(ctx, 409, { reason: outcome.refused });
    ctx.set('Retry-After', String(Math.ceil(outcome.waitMs / 1000)));
    sendJson(ctx, 429, outcome);
  } catch (error) {
    // The page names the cause itself.
    if (!(error instanceof Refusal)) throw error;
    sendJson(ctx, error.status, { reason: error.reason });
  }
}

export async function markSeen(ctx: Context, site: Site): Promise<void> {
  const body = await readJson(ctx, SENT_BYTES);
  if (!v.is(v.object({ serial: v.pipe(v.number(), v.safeInteger()) }), body))
    throw new Refusal(400, 'unreadable');
  const match = matchOf(ctx, site);
  site.matchList.markSeen(match, countSeen(site, match, body.serial));
  sendJson(ctx, 200, {});
}

export async function storePageStorage(ctx: Context, site: Site): Promise<void> {
  const { game, id } = matchOf(ctx, site);
  await storeStorage(ctx, site, game, id);
}

export function streamChanges(ctx: Context, site: Site): void {
  refuseIfPublic(site);
  site.matchChanges.open(ctx, parameter(ctx, 'after'));
}
