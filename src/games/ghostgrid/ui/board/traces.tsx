import type { JSX } from 'preact';
import { groupBy } from '../../../kit/group-by.ts';
import { FIGURES } from '../figures.tsx';
import { edgePath } from './curves.ts';
import { slideFrom } from './layout.ts';
import type { Drawing } from './network.tsx';
import { isBurst } from './scene.ts';

/** A streak of light along each edge that was just travelled. */
export function Trails({ scene, layout }: Drawing): JSX.Element {
  const trails = new Map<string, string>();
  for (const event of scene.events) {
    if ('from' in event) trails.set(edgePath(layout, event.from, event.to), event.type);
  }
  return (
    <g key={scene.turn}>
      <path class="tracks" d={scene.tracks?.map(({ from, to }) => edgePath(layout, from, to)).join('')} />
      {[...trails].map(([path, type]) => (
        <path key={path} class={`trail ${type}`} d={path} pathLength={1} />
      ))}
    </g>
  );
}

/** A ring where loot has just changed hands, and the last step of a Ghost that left the board there. */
export function Bursts({ scene, layout }: Drawing): JSX.Element {
  const steps = scene.events.filter((event) => event.type === 'ghostMoved');
  return (
    <g key={scene.turn}>
      {groupBy(scene.events.filter(isBurst), ({ node }) => node).map(([{ node, type }]) => {
        const { x, y } = layout.at(node);
        const from = steps.find(({ to }) => to === node)?.from ?? node;
        return (
          <g key={node} class={`burst ${type}`} transform={`translate(${x} ${y})`}>
            {type !== 'seized' && <path d={FIGURES.ghosts} style={slideFrom(layout, from, node)} />}
            <circle r="24" />
          </g>
        );
      })}
    </g>
  );
}
