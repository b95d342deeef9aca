// What the lobby and a shell show for .xdc games: adding, saving and removing one, and what stands round its frame.
import type { JSX } from 'preact';
import { TROUBLES } from '../../matches/page/wire.ts';
import type { Game } from '../catalog.ts';
import { HiddenFields, useVisit } from '../views/layout.tsx';
import { appsText, kitText } from './words.ts';

export function AddGameForm({ isOpen = false }: { isOpen?: boolean }): JSX.Element | null {
  const { apps, language } = useVisit();
  const t = appsText(language);
  if (apps.folder === undefined) return null;
  return (
    <details id="add-game" class="og-add" open={isOpen}>
      <summary class="og-button">{t('apps.add')}</summary>
      <form method="POST" action="/games/add-game" enctype="multipart/form-data" class="og-panel">
        <label for="add-game-file">{t('apps.addHint')}</label>
        <div class="og-actions">
          <input id="add-game-file" type="file" name="file" accept=".xdc,.zip" required />
          <button type="submit" class="og-primary">
            {t('apps.addButton')}
          </button>
        </div>
        <WhatGetsOut />
      </form>
    </details>
  );
}

export function WhatGetsOut(): JSX.Element {
  return <p class="og-footnote">{appsText(useVisit().language)('apps.whatGetsOut')}</p>;
}

export function AddedActions({ game: { id, title } }: { game: Game }): JSX.Element {
  const t = appsText(useVisit().language);
  return (
    <form method="POST" action="/games/remove-game" class="og-added">
      <HiddenFields fields={{ game: id }} />
      <span class="og-badge">{t('apps.added')}</span>
      <a href={`/games/${id}/file`} download aria-label={`${t('apps.save')}: ${title.en}`}>
        {t('apps.save')}
      </a>
      <button type="submit" aria-label={`${t('apps.remove')}: ${title.en}`}>
        {t('apps.remove')}
      </button>
    </form>
  );
}

export function RemovedNotice({ id }: { id: string }): JSX.Element | null {
  const { apps, language } = useVisit();
  const t = appsText(language);
  const app = apps.findRemoved(id);
  if (!app) return null;
  return (
    <form method="POST" action="/games/restore-game" class="og-notice">
      <HiddenFields fields={{ game: id }} />
      <p role="status">{t('apps.removed', { game: app.name })}</p>
      <button type="submit">{t('apps.undo')}</button>
    </form>
  );
}

/** Where there is a frame, the shell's script shows this if the frame does not answer. */
export function Unreachable({ hidden }: { hidden: boolean }): JSX.Element {
  return (
    <p id="frame-unreachable" class="og-notice og-problem" role="alert" hidden={hidden}>
      {appsText(useVisit().language)('apps.unreachable')}
    </p>
  );
}

/** The shell's script shows those that a webxdc page reports. */
export function FrameTroubles(): JSX.Element {
  const t = kitText(useVisit().language);
  return (
    <>
      {TROUBLES.map((trouble) => (
        <p key={trouble} class="og-notice og-problem" role="alert" data-trouble={trouble} hidden>
          {t(trouble)}
        </p>
      ))}
    </>
  );
}

/** The shell's script fills this with what a webxdc page hands over. */
export function FrameOffer(): JSX.Element {
  const t = appsText(useVisit().language);
  return (
    <div id="frame-offer" class="og-notice" role="status" hidden>
      <label hidden>
        {t('apps.offerText')}
        <textarea id="frame-offer-text" dir="auto" rows={2} readOnly />
      </label>
      <p hidden>
        {t('apps.offerFile')}{' '}
        <a id="frame-offer-file" href="#play" download>
          …
        </a>
      </p>
      <p hidden>
        {t('apps.offerLink')}{' '}
        {/* Not a link: a browser looks up a link's host before anyone has pressed it, and a name can carry data. */}
        <button id="frame-offer-link" type="button" dir="ltr" />
      </p>
      <button id="frame-offer-close" type="button">
        {t('apps.close')}
      </button>
    </div>
  );
}
