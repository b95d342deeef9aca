// Adding a game from a file, saving it as a file again, removing it and undoing that, and its icon.
import { readFile } from 'node:fs/promises';
import type { Context } from 'koa';
import pLimit from 'p-limit';
import { APP_FAULTS, AppRefusal, MAX_APP_BYTES } from '../../apps/archive.ts';
import { DEFAULT_ICON } from '../../apps/icon.ts';
import type { AddedApp } from '../../apps/store.ts';
import { isNoSpace } from '../../ssb/handle.ts';
import { readFields, readUpload, textField } from '../body.ts';
import type { Game } from '../catalog.ts';
import { Refusal } from '../refusal.ts';
import { IMAGE_POLICY, setSecurityHeaders } from '../security.ts';
import { sendPage } from '../send-page.tsx';
import { type Site, visitOf } from '../site.ts';
import { PageHeader, playLink } from '../views/layout.tsx';
import { AddGameForm } from './views.tsx';
import { appsText } from './words.ts';

/** A file is held in memory until it is checked, so further ones wait unread. One sender who stalls holds up nobody. */
const inTurn = pLimit(2);

async function takeUpload(ctx: Context, { apps, peer }: Site): Promise<AddedApp> {
  const upload = await readUpload(ctx, 'file', MAX_APP_BYTES).catch((error: Refusal) => {
    throw error.status === 413 ? new AppRefusal('appTooLarge') : error;
  });
  if (!upload) throw new AppRefusal('appNoFile');
  await peer.whoami();
  return apps.add(upload.bytes, { fileName: upload.name });
}

export async function addGame(ctx: Context, site: Site): Promise<void> {
  try {
    const { id } = await inTurn(takeUpload, ctx, site);
    ctx.redirect(playLink(id));
  } catch (error) {
    if (!(error instanceof AppRefusal)) throw isNoSpace(error) ? new Refusal(503, 'diskFull') : error;
    const visit = visitOf(ctx, site);
    const t = appsText(visit.language);
    ctx.status = APP_FAULTS[error.fault];
    const view = (
      <>
        <PageHeader title={t('apps.notAdded')} />
        <p class="og-notice og-problem" role="alert">
          {t(`cause.${error.fault}`)}
        </p>
        <AddGameForm isOpen />
      </>
    );
    sendPage(ctx, visit, t('apps.notAdded'), view);
  }
}

export async function removeGame(ctx: Context, site: Site): Promise<void> {
  const { id } = await readGameForm(ctx, site);
  site.apps.remove(id);
  ctx.redirect(`/games?removed=${id}`);
}

export async function restoreGame(ctx: Context, site: Site): Promise<void> {
  site.apps.undoRemove((await readGameForm(ctx, site)).id);
  ctx.redirect('/games');
}

/** A second press finds the game as the first one left it. */
async function readGameForm(ctx: Context, { apps, peer }: Site): Promise<AddedApp> {
  const id = textField(await readFields(ctx), 'game');
  await peer.whoami();
  const app = apps.find(id) ?? apps.findRemoved(id);
  if (!app) throw new Refusal(400, 'unknownGame');
  return app;
}

export async function sendGameFile(ctx: Context, { apps }: Site, { added }: Game): Promise<void> {
  if (!added) throw new Refusal(404, 'unknownPage');
  ctx.body = await apps.read(added.id);
  ctx.attachment(`${added.name.replace(/[\\/:*?"<>|]/g, '_')}.xdc`);
  ctx.type = 'application/octet-stream';
  setSecurityHeaders(ctx, IMAGE_POLICY);
}

export async function sendIcon(ctx: Context, { apps }: Site, { id, icon }: AddedApp): Promise<void> {
  ctx.body = icon ? await readFile(apps.pathOf(id, 'icon')) : DEFAULT_ICON;
  ctx.type = icon ?? 'svg';
  setSecurityHeaders(ctx, IMAGE_POLICY);
  // A game's id is its hash. Another site must not learn from a picture which games the user has.
  ctx.set({ 'Cache-Control': 'private, max-age=86400', 'Cross-Origin-Resource-Policy': 'same-origin' });
}
