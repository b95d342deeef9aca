// The titles that members win in matches: their words, and `GET /games/:name/titles` for the game's own page.
import { rollups } from 'd3-array';
import type { Context } from 'koa';
import type { WonTitles } from '../../games/contract.ts';
import { type HeldTitle, titlesOf } from '../../matches/groups.ts';
import { displayName } from '../board-choice.ts';
import type { Game } from '../catalog.ts';
import { sendJson } from '../send-page.tsx';
import type { Site, Visit } from '../site.ts';
import { isBlocked, readyToShow } from './access.ts';

function isHidden(site: Site, { title, match }: HeldTitle): boolean {
  return 'by' in title && isBlocked(site, match.members[title.by] ?? '');
}

/** In the reader's language. Undefined if they block whoever wrote it. */
export function titleText(visit: Visit, held: HeldTitle): string | undefined {
  if (isHidden(visit, held)) return undefined;
  const { title, match } = held;
  const own = visit.catalog.get(match.game)?.server.titleText?.(title, visit.language);
  return own ?? ('key' in title ? title.key : title.text);
}

export async function showTitles(ctx: Context, site: Site, game: Game): Promise<void> {
  await readyToShow(site);
  const held = site.groups
    .listed()
    .toReversed()
    .flatMap((group) => group.table(game.id).matches.flatMap(titlesOf))
    .filter((each) => !isHidden(site, each));
  const answer: WonTitles = rollups(
    held,
    (own) => own.map(({ title }) => ('key' in title ? { key: title.key } : { text: title.text })),
    ({ holder }) => holder,
  ).map(([id, titles]) => ({ id, name: displayName(site, id), titles }));
  sendJson(ctx, 200, answer);
}
