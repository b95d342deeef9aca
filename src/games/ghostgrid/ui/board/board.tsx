// Draws a scene as SVG. The parts follow `Board` in the order in which they are painted.

import type { ComponentChildren, JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import { groupBy } from '../../../kit/group-by.ts';
import { SIGHT } from '../../rules/game.ts';
import { hasCosts, lastLayer, layerOf } from '../../rules/world.ts';
import { FIGURES } from '../art.tsx';
import { BADGE_HEIGHT, type Badge, badgesOf, placeBadges } from './badges.ts';
import { describeNodes } from './descriptions.tsx';
import {
  arrowHead,
  edgePath,
  type Layout,
  labelPoints,
  nodeName,
  onToken,
  type Point,
  slideFrom,
} from './layout.ts';
import { type AgentStep, isLootEvent, type Scene, stepsOf, type Token } from './scene.ts';
import type { Viewport } from './viewport.ts';

interface BoardProps {
  scene: Scene;
  viewport: Viewport;
  /** `under` is drawn under the nodes, and `over` over the tokens. */
  under?: ComponentChildren;
  over?: ComponentChildren;
  /** Replaces the scene's own badges. */
  badges?: Badge[];
  /** The moves to draw as arrows, in place of those just played. */
  steps?: AgentStep[];
  onPick?(node: number): void;
}

/** Draws a scene and reports taps. A screen reader gets the same scene from `BoardInWords`. */
export function Board({ scene, viewport, under, over, badges, steps, onPick }: BoardProps): JSX.Element {
  const { layout } = viewport;
  // A small map has room for its text to keep its size when it is zoomed out.
  const textScale = scene.view.nodes.length <= SMALL_MAP_NODES ? 1 / Math.min(1, viewport.zoom) : 1;
  const pick = ({ target }: MouseEvent): void => {
    const node = (target as Element).closest('[data-node]')?.getAttribute('data-node');
    if (node) onPick?.(Number(node));
  };
  return (
    // biome-ignore lint/a11y/useKeyWithClickEvents: the element around the board takes the keys.
    <svg
      viewBox={viewport.viewBox}
      style={`--text-scale:${textScale}`}
      aria-hidden="true"
      {...viewport.gestures}
      onClick={pick}
    >
      {['lit', 'fog', 'warm', 'hot'].map((glow) => (
        <radialGradient key={glow} id={glow}>
          <stop />
          <stop offset="1" stop-opacity="0" />
        </radialGradient>
      ))}
      <Network scene={scene} layout={layout} zoom={viewport.zoom}>
        <Trails scene={scene} layout={layout} />
        {under}
        <Arrows steps={steps ?? stepsOf(scene.events)} layout={layout} />
      </Network>
      <Tokens scene={scene} layout={layout} />
      <LootRings scene={scene} layout={layout} />
      {over}
      <Badges scene={scene} layout={layout} badges={badges} textScale={textScale} />
    </svg>
  );
}

interface BoardPartProps {
  scene: Scene;
  layout: Layout;
}

interface NetworkProps extends BoardPartProps {
  zoom: number;
  /** Drawn over the edges, and under the nodes. */
  children: ComponentChildren;
}

/** When layers are drawn closer than this, edges get no distance labels, which would cover them. */
const ROW_FOR_DISTANCES = 56;
/** A map as small as a puzzle's has room for them at any size. */
const SMALL_MAP_NODES = 16;

/** The fog, the light, the heat, the known edges and the nodes. */
function Network({ scene, layout, zoom, children }: NetworkProps): JSX.Element {
  const { view, nodeStates, tokens } = scene;
  const hasRoom = layout.row * zoom >= ROW_FOR_DISTANCES || view.nodes.length <= SMALL_MAP_NODES;
  const last = lastLayer(view);
  const labels = useMemo(() => labelPoints(layout, view.edges), [layout, view]);
  const paths = useMemo(() => view.edges.map(({ a, b }) => edgePath(layout, a, b)), [layout, view]);
  const tips = useMemo(() => nodeStates.map((_, node) => describeNodes(scene, [node])), [scene]);
  return (
    <>
      <rect class="exit-zone" x="-2000" y={layout.row * 1.1 - 2000} width="5000" height="2000" />
      {nodeStates.map(({ visibility, heat = 'cold' }, node) => {
        const { x, y } = layout.at(node);
        const glow = heat === 'cold' ? visibility : heat;
        const radius = layout.row * (glow === 'fog' ? 1.1 : 0.75);
        return glow !== 'known' && <circle key={node} cx={x} cy={y} r={radius} fill={`url(#${glow})`} />;
      })}
      {view.edges.map(({ a, b, distance }, index) => (
        <path key={`${a} ${b}`} class={distance > SIGHT ? 'edge long' : 'edge'} d={paths[index]} />
      ))}
      {children}
      {hasRoom &&
        hasCosts(view) &&
        view.edges.map(({ a, b, distance }, index) => (
          <text key={`${a} ${b}`} class="distance" {...labels[index]}>
            {distance}
          </text>
        ))}
      {nodeStates.map(({ visibility, heat = '' }, node) => {
        const { x, y } = layout.at(node);
        const exit = layerOf(view, node) === last;
        const crowd = tokens.filter((token) => token.node === node);
        return (
          <g
            key={node}
            class={`node ${visibility} ${heat}`}
            transform={`translate(${x} ${y})`}
            data-node={node}
            data-repeatable
          >
            <title>{tips[node]}</title>
            <rect class="target" x="-23" y="-23" width="46" height="46" />
            {exit ? <rect class="exit" x="-14" y="-12" width="28" height="24" rx="5" /> : <circle r="12" />}
            <text {...namePoint(crowd, x)} class={crowd[0] && 'aside'}>
              {nodeName(view, node)}
            </text>
          </g>
        );
      })}
    </>
  );
}

/** A node's name moves out from under its tokens: beside one, between its lines of badges, and above several. `x` is the node's. */
function namePoint(crowd: Token[], x: number): Point {
  if (crowd.length === 0) return { x: 0, y: 0 };
  return crowd.length === 1 ? { x: x < 36 ? 28 : -28, y: 0 } : { x: 0, y: -29 };
}

function Arrows({ steps, layout }: { steps: AgentStep[]; layout: Layout }): JSX.Element {
  return (
    <g>
      {groupBy(steps, ({ side, from, to }) => `${side} ${from} ${to}`).map(([{ side, from, to }]) => {
        const { x, y, degrees } = arrowHead(layout, from, to);
        return (
          <g key={`${side} ${from} ${to}`} class={`arrow ${side}`}>
            <path class="shaft" d={edgePath(layout, from, to)} />
            <path d="M0 0-12-8V8z" transform={`translate(${x} ${y}) rotate(${degrees})`} />
          </g>
        );
      })}
    </g>
  );
}

/** A streak of light along each edge that was just travelled. */
function Trails({ scene, layout }: BoardPartProps): JSX.Element {
  const trails = new Map<string, string>();
  for (const event of scene.events) {
    if ('from' in event) trails.set(edgePath(layout, event.from, event.to), event.type);
  }
  return (
    <g key={scene.turn}>
      <path
        class="ghost-paths"
        d={scene.ghostPaths?.map(({ from, to }) => edgePath(layout, from, to)).join('')}
      />
      {[...trails].map(([path, type]) => (
        <path key={path} class={`trail ${type}`} d={path} pathLength={1} />
      ))}
    </g>
  );
}

/** Each token slides in from its last node. The keys change with each turn, which restarts the animations. */
function Tokens({ scene, layout }: BoardPartProps): JSX.Element {
  return (
    <>
      {scene.tokens.map((token, index) => {
        const { side, node, state, energyShare, from = node } = token;
        const justCaptured =
          state === 'stopped' &&
          from === node &&
          scene.events.some((event) => event.type === 'captured' && event.node === node);
        return (
          <g key={`${scene.turn}${side}${node}${state}${index}`} transform={onToken(scene, layout, token)}>
            <g
              class={`token ${side} ${state} ${justCaptured ? 'captor' : ''}`}
              style={slideFrom(layout, from, node)}
            >
              <circle class="disc" r="16" />
              {state === 'active' && energyShare !== undefined && (
                <circle class="energy" r="16" pathLength={1} stroke-dasharray={`${energyShare} 1`} />
              )}
              <path d={FIGURES[side]} />
            </g>
          </g>
        );
      })}
    </>
  );
}

/** A ring where loot has just changed hands, and the last step of a Ghost that left the board there. */
function LootRings({ scene, layout }: BoardPartProps): JSX.Element {
  const steps = scene.events.filter((event) => event.type === 'ghostMoved');
  return (
    <g key={scene.turn}>
      {groupBy(scene.events.filter(isLootEvent), ({ node }) => node).map(([{ node, type }]) => {
        const { x, y } = layout.at(node);
        const from = steps.find(({ to }) => to === node)?.from ?? node;
        return (
          <g key={node} class={`loot-ring ${type}`} transform={`translate(${x} ${y})`}>
            {type !== 'seized' && <path d={FIGURES.ghosts} style={slideFrom(layout, from, node)} />}
            <circle r="24" />
          </g>
        );
      })}
    </g>
  );
}

/** All the badges, placed together so that none covers another. */
function Badges({
  scene,
  layout,
  badges = badgesOf(scene),
  textScale,
}: BoardPartProps & { badges?: Badge[]; textScale: number }): JSX.Element {
  return (
    <g key={scene.turn}>
      {groupBy(
        placeBadges(badges, scene.view, layout, textScale),
        ({ node, kind }) => `${node}${kind}`,
      ).flatMap((alike) =>
        alike.map(({ node, kind, text, x, y, width, scale, from = node }, index) => (
          <g
            key={`${node}${kind}${index}`}
            class={`badge ${kind}`}
            transform={`translate(${x} ${y}) scale(${scale})`}
            style={slideFrom(layout, from, node)}
          >
            <rect x={-width / 2} y={-BADGE_HEIGHT / 2} width={width} height={BADGE_HEIGHT} rx="7" />
            <text>{text}</text>
          </g>
        )),
      )}
    </g>
  );
}
