import type { JSX } from 'preact';
import { type Game, inLanguage } from '../catalog.ts';
import { Masthead } from './masthead.tsx';
import { useVisit } from './visit.ts';

export function ShellView({ game, source }: { game: Game; source: string }): JSX.Element {
  const title = inLanguage(game.title, useVisit().language);
  return (
    <>
      <Masthead title={title} />
      {/* Oasis sizes each of its own games by this class. */}
      <iframe
        id="play"
        class={`game-iframe game-iframe-${game.id}`}
        src={source}
        title={title}
        allowFullScreen
      />
    </>
  );
}
