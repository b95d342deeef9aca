import { mkdirSync, readFileSync } from 'node:fs';
import type { Middleware } from 'koa';
import { AppListener } from '../apps/listener.ts';
import { AppStore } from '../apps/store.ts';
import { packageFile } from '../data/package.ts';
import type { LanguageModel } from '../games/contract.ts';
import { RULES_DIGEST } from '../generated/servers.ts';
import { Hall } from '../hall/hall.ts';
import { OpenChallenges } from '../matches/challenges.ts';
import { Groups } from '../matches/groups.ts';
import { MatchList } from '../matches/match-list.ts';
import { Matches } from '../matches/matches.ts';
import { MatchSender } from '../matches/sender.ts';
import { createParty } from '../party/index.ts';
import { PuzzleResults } from '../puzzles/results.ts';
import { PeerService } from '../ssb/peer-service.ts';
import { AppOrigins } from './apps/origin.ts';
import { serveAssets } from './assets.ts';
import { makeCatalog } from './catalog.ts';
import { openAiModel } from './language-model.ts';
import { fitsGame, gameOfMatch } from './matches/access.ts';
import { ChangeStreams } from './matches/changes.ts';
import { notifyThroughHost } from './matches/notifications.tsx';
import { Notifier } from './matches/notifier.ts';
import { noticeText, summaryText } from './matches/texts.ts';
import { startTravel } from './matches/travel.ts';
import type { GamesModuleOptions } from './options.ts';
import { servePages } from './routes.tsx';
import type { Site } from './site.ts';

/** A module in its parts, for a host that places the files and the pages apart. */
export interface ModuleParts {
  site: Site;
  assets: Middleware;
  pages: Middleware;
  close(): Promise<void>;
}

/** What only this package's own hosts ask for. */
export interface OwnHostOptions extends Pick<Site, 'embeddedPeer'> {
  /** In place of `dataDir`, where the peer's feed may differ from one run to the next: the folder of its files. */
  accountFolder?(feed: string): string | undefined;
}

export function assembleModule(
  options: GamesModuleOptions,
  { accountFolder, embeddedPeer }: OwnHostOptions = {},
): ModuleParts {
  if (typeof options?.cooler?.open !== 'function') {
    throw new TypeError('createGamesModule needs the option cooler: { open(): Promise<SsbHandle> }');
  }
  const { cooler, dataDir, commentary, host = {}, warn = warnOnStandardError } = options;
  const apps = new AppStore(warn);
  const catalog = makeCatalog(host, apps);
  const games = [...catalog.values()];
  const model = commentary && openAiModel(commentary);

  const scoring = new Map(games.filter((game) => game.scoring).map(({ id, server }) => [id, server.replays]));
  // The scores of an added game that came before it did are read at the next start.
  apps.onChange(() => {
    for (const { id } of apps.all()) scoring.set(id, undefined);
  });
  if (dataDir !== undefined) mkdirSync(dataDir, { recursive: true, mode: 0o700 });
  let partyFolder: string | undefined;
  const folderOf = (feed: string | null): string | undefined => {
    if (!accountFolder) return dataDir;
    const folder = feed === null ? undefined : accountFolder(feed);
    if (folder !== undefined && folder !== partyFolder) party.useDataDir(folder);
    partyFolder = folder;
    return folder;
  };
  const storage = { folderOf, warn };
  const peer = new PeerService(cooler, storage, embeddedPeer !== undefined);
  const appOrigins = new AppOrigins(() => site);
  const appListener = new AppListener((ctx, tenant) => appOrigins.answer(ctx, tenant), warn);
  apps.onChange(() => appListener.open(apps.folder));
  // Visitors who are not the user are shown no added game.
  const openApps = (feed: string | null): void => void apps.open(host.isPublic ? undefined : folderOf(feed));
  peer.onReset(openApps);
  const rules = new Map(games.flatMap(({ id, server }) => (server.match ? [[id, server.match]] : [])));
  const matches = new Matches(peer, { ...storage, rules, rulesDigest: RULES_DIGEST });
  const matchList = new MatchList(peer, matches, storage, () => host.invitationsFrom?.() ?? 'anyone');
  const groups = new Groups(peer, matches, matchList, (match) => !!gameOfMatch(site, match)?.server.match);
  const matchSender = new MatchSender({
    ...{ peer, matches, list: matchList, isPublic: host.isPublic === true },
    noticeText: (...args) => noticeText(catalog, ...args),
    summaryText: (...args) => summaryText(catalog, ...args),
  });
  const matchChanges = new ChangeStreams(() => embeddedPeer?.held());
  matchList.onChange((match) => matchChanges.tell(match?.id));
  const isForTwo = (id: string): boolean => {
    const game = catalog.get(id);
    return game !== undefined && fitsGame(game, 2);
  };
  const challenges = new OpenChallenges(peer, isForTwo, () => matchChanges.tell());
  const travel = startTravel({ host, peer, apps, matches, matchChanges, warn });
  const notifier = new Notifier({
    ...{ ...storage, peer, matches, matchList, matchChanges },
    notifyThroughHost: (arrived) => notifyThroughHost(site, arrived),
  });
  const hall = new Hall({ peer, games: scoring, folderOf, warn });
  const puzzles = new PuzzleResults(
    peer,
    new Set(games.flatMap(({ id, server }) => (server.dailyPuzzle ? id : []))),
  );
  const party = createParty({
    games: new Map(games.flatMap(({ id, server }) => (server.party ? [[id, server.party]] : []))),
    listen: options.partyListen,
    dataDir: folderOf(null),
    phonePage: (id) => readFileSync(packageFile(`dist/phone/${id}.html`), 'utf8'),
    warn,
  });

  openApps(null);

  const languageModel = (): LanguageModel | undefined => model ?? host.languageModel?.();
  const site: Site = {
    host,
    catalog,
    apps,
    appListener,
    travel,
    peer,
    hall,
    matches,
    matchList,
    groups,
    matchSender,
    matchChanges,
    challenges,
    notifier,
    party,
    puzzles,
    folderOf: accountFolder || dataDir !== undefined ? folderOf : undefined,
    languageModel,
    warn,
    embeddedPeer,
  };
  return {
    site,
    assets: serveAssets(site),
    pages: servePages(site),
    async close() {
      peer.close();
      for (const part of [notifier, travel, matchSender, matchChanges, matchList, matches, appOrigins])
        part.close();
      await Promise.all([hall.close(), party.close(), appListener.close()]);
    },
  };
}

export function warnOnStandardError(message: string): void {
  console.error(`oasis-games: ${message}`);
}
