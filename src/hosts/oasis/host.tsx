import { renderToString } from 'preact-render-to-string';
import type { Listing } from '../../games/listing.ts';
import type { Host } from '../../module/host.ts';
import { oasisModel } from '../../module/language-model.ts';
import type { Insides } from './insides.ts';

const AI_SERVICE = 'http://localhost:4001';

export function makeHost({ views, config }: Insides, games: Listing[], isPublic: boolean): Host {
  const model = oasisModel(AI_SERVICE);
  return {
    games,
    isPublic,
    language: () => config().language ?? 'en',
    theme: () => config().themes.current,
    languageModel: () => (config().modules.aiMod === 'on' ? model : undefined),

    frame({ title, html, language }) {
      // Oasis keeps its language in a global, which another request may have changed since this one began.
      views.setLanguage(language);
      return views.template(title, { innerHTML: html });
    },

    isSwitchedOn({ cookies }) {
      const { gamesMod = 'on' } = config().modules;
      return gamesMod !== 'off' && (cookies.get('gamesMod') || gamesMod) === 'on';
    },

    authorLink: (id, name) =>
      // Oasis writes the @ itself. Given no name, it would look up one that public mode has withheld.
      views.userLink?.(id, name.replace(/^@(?=.)/, ''))?.outerHTML ??
      renderToString(<a href={`/author/${encodeURIComponent(id)}`}>{name}</a>),
  };
}
