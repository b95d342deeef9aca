import type { ComponentChildren, JSX } from 'preact';
import type { Badge } from './badges.ts';
import { Network } from './network.tsx';
import { Pills } from './pills.tsx';
import type { Scene } from './scene.ts';
import { Tokens } from './tokens.tsx';
import { Bursts, Trails } from './traces.tsx';
import type { Lens } from './use-camera.ts';

export interface BoardProps {
  scene: Scene;
  lens: Lens;
  /** Drawn under the nodes, and over the tokens. */
  under?: ComponentChildren;
  over?: ComponentChildren;
  /** In place of the scene's own. */
  badges?: Badge[];
  onPick?(node: number): void;
}

/** Draws a scene and reports taps. A screen reader gets the same scene from `BoardInWords`. */
export function Board({ scene, lens, under, over, badges, onPick }: BoardProps): JSX.Element {
  const { layout } = lens;
  const pick = ({ target }: MouseEvent): void => {
    const node = (target as Element).closest('[data-node]')?.getAttribute('data-node');
    if (node) onPick?.(Number(node));
  };
  return (
    // biome-ignore lint/a11y/useKeyWithClickEvents: the element around the board takes the keys.
    <svg viewBox={lens.viewBox} aria-hidden="true" {...lens.gestures} onClick={pick}>
      {['lit', 'fog', 'haunt'].map((glow) => (
        <radialGradient key={glow} id={glow}>
          <stop />
          <stop offset="1" stop-opacity="0" />
        </radialGradient>
      ))}
      <Network scene={scene} layout={layout} zoom={lens.zoom}>
        <Trails scene={scene} layout={layout} />
        {under}
      </Network>
      <Tokens scene={scene} layout={layout} />
      <Bursts scene={scene} layout={layout} />
      {over}
      <Pills scene={scene} layout={layout} badges={badges} />
    </svg>
  );
}
