// Joins the travelling of added games to the user's matches. The log is the store of their keys, too.
import { APP_ID, appName } from '../../apps/inspect.ts';
import type { AddedApp } from '../../apps/store.ts';
import { AppTravel, type Offer } from '../../apps/travel.ts';
import { creatorOf, hasLeft, hasMoved, isFinishedFor, type Match } from '../../matches/match.ts';
import type { SentApp } from '../../matches/messages.ts';
import type { Site } from '../site.ts';

export function startTravel(
  site: Pick<Site, 'host' | 'peer' | 'apps' | 'matches' | 'matchChanges' | 'warn'>,
): AppTravel {
  const { host, peer, apps, matches, matchChanges, warn } = site;
  const offerOf = (match: Match): Offer[] => {
    const { game, app: { blob, key } = {} } = match;
    if (!blob || !key || creatorOf(match) !== peer.id || isFinishedFor(match, peer.id)) return [];
    return [{ game, blob, key, isAwaited: mayLackGame(match) }];
  };
  const travel = new AppTravel({
    ...{ peer, apps, warn },
    offers: () => matches.all().flatMap(offerOf),
    isWanted(id) {
      const match = matches.find(id);
      return match !== undefined && !hasLeft(match, peer.id ?? '');
    },
    onProgress: (id) => matchChanges.tell(id),
  });
  let reading = '';
  matches.onChange(() => {
    if (host.isPublic || matches.state !== 'ready' || reading === matches.reading) return;
    ({ reading } = matches);
    travel.resume();
  });
  apps.onChange(() => matchChanges.tell());
  return travel;
}

/** One of those who were invited has neither moved nor left. */
export function mayLackGame(match: Match): boolean {
  return match.members.slice(1).some((id) => !hasMoved(match, id) && !hasLeft(match, id));
}

/** What an invitation to an added game says of it. The peer has the game when this resolves. */
export async function sendApp(
  { peer, matches, travel }: Site,
  { id, name, size }: AddedApp,
): Promise<SentApp> {
  const me = peer.id ?? '';
  const earlier = matches
    .all()
    .filter((match) => match.game === id && match.app?.key && !matches.isFromStranger(match));
  const used = earlier.find((match) => creatorOf(match) === me) ?? earlier[0];
  return { name, size, ...(await travel.send(id, used?.app?.key)) };
}

/** The game that a match's invitation describes, if it is an added one that the user lacks. */
export function missingApp({ catalog }: Site, { game, app }: Match): SentApp | undefined {
  if (!app || !APP_ID.test(game) || catalog.has(game)) return undefined;
  return { ...app, name: appName(app.name) || game };
}
