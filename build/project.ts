import { join } from 'node:path';
import { readApps } from './apps.ts';
import { generateSources } from './generate.ts';
import { writeFolder } from './output.ts';
import { listPackageFiles, PACKAGE_FILES } from './package-files.ts';
import { buildGames, buildPhonePages, buildScript, buildStylesheet } from './pages.tsx';
import { readRegistry } from './registry.ts';
import { buildServer } from './server.ts';
import { checkWordUsage, readDictionary } from './words.ts';

/** Builds the checkout in `root`. games/ and dist/ change only if every step succeeds. */
export async function buildProject(root: string): Promise<void> {
  const games = readRegistry(root);
  const dictionary = readDictionary(root);
  const apps = await readApps(root, games);
  writeFolder(join(root, 'src/generated'), generateSources(root, games, dictionary, apps));
  checkWordUsage(root, dictionary.bundles);

  const project = { root, games };
  const pages = await buildGames(project, apps);
  const dist = new Map([...(await buildServer(root, games)), ...(await buildPhonePages(project))]);
  dist.set('module.css', await buildStylesheet(root));
  dist.set('webxdc.js', await buildScript(root, 'src/matches/page/webxdc.ts'));
  dist.set('live-page.js', await buildScript(root, 'src/matches/page/live-page.ts'));
  dist.set(PACKAGE_FILES, listPackageFiles(root, { dist, games: pages }));
  writeFolder(join(root, 'games'), pages);
  writeFolder(join(root, 'dist'), dist, 'types');
}
