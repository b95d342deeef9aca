// This package as a file that the user can hand to a friend, and the command by which the friend installs it.
import { existsSync, readdirSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { sep } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { createGzip } from 'node:zlib';
import type { Context } from 'koa';
import type { JSX } from 'preact';
import { pack } from 'tar-stream';
import { packageFile, VERSION } from '../data/package.ts';
import { refuseIfPublic } from './matches/access.ts';
import { PAGE_POLICY, setSecurityHeaders } from './security.ts';
import type { Site } from './site.ts';
import { useVisit } from './views/layout.tsx';

export const PACKAGE_PATH = '/games/package.tgz';
/** The name that `npm pack` gives it. */
export const PACKAGE_NAME: string = `oasis-games-${VERSION}.tgz`;
export const INSTALL_COMMAND: string = `npx -y ./${PACKAGE_NAME} install`;

/** What the build listed, and the types that packing adds. Whatever else lies in the folder is not the package's. */
async function packageFiles(): Promise<string[]> {
  const listed: string[] = JSON.parse(await readFile(packageFile('dist/package-files.json'), 'utf8'));
  const types = existsSync(packageFile('dist/types'))
    ? readdirSync(packageFile('dist/types'), { recursive: true, encoding: 'utf8' })
        .filter((path) => path.endsWith('.d.ts') || path === 'package.json')
        .map((path) => `dist/types/${path.replaceAll(sep, '/')}`)
    : [];
  return [...listed, ...types].filter((path) => existsSync(packageFile(path))).sort();
}

export async function sendPackage(ctx: Context, site: Site): Promise<void> {
  refuseIfPublic(site);
  const archive = pack();
  const gzip = createGzip();
  archive.pipe(gzip as never);
  for (const path of await packageFiles()) {
    // With no date and no owner, it says nothing of this machine.
    const header = { name: `package/${path}`, mtime: new Date(0), mode: 0o644 };
    archive.entry(header, await readFile(packageFile(path)));
  }
  archive.finalize();
  setSecurityHeaders(ctx, PAGE_POLICY);
  ctx.set('Cache-Control', 'no-store');
  ctx.attachment(PACKAGE_NAME);
  ctx.body = await buffer(gzip);
}

export function PackageOffer(): JSX.Element {
  const { t } = useVisit();
  return (
    <section class="og-panel" id="package">
      <h2>{t('package.title')}</h2>
      <p class="og-footnote">{t('package.about')}</p>
      <code class="og-command" dir="ltr">
        {INSTALL_COMMAND}
      </code>
      <a class="og-button og-shortcut" href={PACKAGE_PATH} download={PACKAGE_NAME}>
        {t('package.download')}
      </a>
    </section>
  );
}
