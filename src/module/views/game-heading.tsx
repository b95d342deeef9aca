import type { ComponentChildren, JSX } from 'preact';
import { type Game, inLanguage } from '../catalog.ts';
import { playLink, thumbnailLink } from './links.ts';
import { useVisit } from './visit.ts';

/** A game's thumbnail, title and description over its board. `children` are further links. */
export function GameHeading({ game, children }: { game: Game; children?: ComponentChildren }): JSX.Element {
  const { t, language } = useVisit();
  return (
    <div class="og-game">
      <img src={thumbnailLink(game.id)} alt="" width="400" height="220" loading="lazy" />
      <h2 dir="auto">{inLanguage(game.title, language)}</h2>
      <p dir="auto">{inLanguage(game.description, language)}</p>
      <div class="og-actions">
        <a class="og-button og-primary" href={playLink(game.id)}>
          {t('play')}
        </a>
        {children}
      </div>
    </div>
  );
}
