import type { ComponentChildren, JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import { SIGHT } from '../../rules/game.ts';
import { lastLayer, layerOf } from '../../rules/world.ts';
import { edgePath, labelPoints } from './curves.ts';
import { describeNodes } from './in-words.tsx';
import { type Layout, nodeName } from './layout.ts';
import type { Scene } from './scene.ts';

export interface Drawing {
  scene: Scene;
  layout: Layout;
}

interface NetworkProps extends Drawing {
  zoom: number;
  /** Drawn over the edges, and under the nodes. */
  children: ComponentChildren;
}

/** Between layers closer than this, the distances would hide the edges. */
const ROW_FOR_DISTANCES = 56;

/** The fog, the light, the known edges and the nodes. */
export function Network({ scene, layout, zoom, children }: NetworkProps): JSX.Element {
  const { view, spots } = scene;
  const last = lastLayer(view);
  const labels = useMemo(() => labelPoints(layout, view.edges), [layout, view]);
  const paths = useMemo(() => view.edges.map(({ a, b }) => edgePath(layout, a, b)), [layout, view]);
  const tips = useMemo(() => spots.map((_, node) => describeNodes(scene, [node])), [scene]);
  return (
    <>
      <rect class="beyond" x="-2000" y={layout.row * 1.1 - 2000} width="5000" height="2000" />
      {spots.map(({ light, haunt }, node) => {
        const { x, y } = layout.at(node);
        const glow = haunt === 'possible' ? 'haunt' : light;
        const radius = layout.row * (glow === 'fog' ? 1.1 : 0.75);
        return glow !== 'known' && <circle key={node} cx={x} cy={y} r={radius} fill={`url(#${glow})`} />;
      })}
      {view.edges.map(({ a, b, distance }, index) => (
        <path key={`${a} ${b}`} class={distance > SIGHT ? 'edge long' : 'edge'} d={paths[index]} />
      ))}
      {children}
      {layout.row * zoom >= ROW_FOR_DISTANCES &&
        view.edges.map(({ a, b, distance }, index) => (
          <text key={`${a} ${b}`} class="distance" {...labels[index]}>
            {distance}
          </text>
        ))}
      {spots.map(({ light, haunt = 'none' }, node) => {
        const { x, y } = layout.at(node);
        const exit = layerOf(view, node) === last;
        return (
          <g key={node} class={`node ${light} ${haunt}`} transform={`translate(${x} ${y})`} data-node={node}>
            <title>{tips[node]}</title>
            <rect class="target" x="-23" y="-23" width="46" height="46" />
            {exit ? <rect class="exit" x="-14" y="-12" width="28" height="24" rx="5" /> : <circle r="12" />}
            <text>{nodeName(view, node)}</text>
          </g>
        );
      })}
    </>
  );
}
