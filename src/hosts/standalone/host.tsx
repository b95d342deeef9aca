import type { FramedPage, Host } from '../../module/host.ts';
import { textIn } from '../../module/site.ts';
import { plainDocument } from '../../module/views/document.tsx';
import type { EmbeddedPeer } from '../../ssb/embedded/peer.ts';

export function makeHost(embedded: EmbeddedPeer | undefined): Host {
  return {
    frame,
    theme: (request) => request.cookies.get('theme'),
    address: embedded?.address,
    acceptsScripts: true,
  };
}

function frame(page: FramedPage): string {
  const t = textIn(page.language);
  return plainDocument(
    page,
    <footer class="og og-footer" lang={t.language}>
      <div class="og-tabs">
        <a href="/peer">{t('peer.title')}</a>
        <a href="/modules">{t('settings.title')}</a>
      </div>
    </footer>,
  );
}
