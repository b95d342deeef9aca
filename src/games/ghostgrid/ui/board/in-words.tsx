import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { groupBy } from '../../../kit/group-by.ts';
import { lastLayer, layerOf, layersOf, linksFrom } from '../../rules/world.ts';
import { t } from '../text.ts';
import { nodeName } from './layout.ts';
import type { Scene, Spot } from './scene.ts';

/** What the board shows on a node, as short sentences. */
export function factsAt({ view, spots, tokens }: Scene, node: number): string[] {
  const { loot, haunt, threat, mark } = spots[node] as Spot;
  const here = tokens.filter((token) => token.node === node);
  return [
    layerOf(view, node) === lastLayer(view) && t('spot.exit'),
    ...here.flatMap(({ side, state, count, loot: held }) => [
      state === 'stopped' || state === 'stale' ? t(`spot.${state}`, { count }) : t(`spot.${side}`, { count }),
      held > 0 && t('spot.held', { amount: held }),
    ]),
    loot > 0 && t('spot.loot', { amount: loot }),
    haunt === 'possible' && t('spot.haunted'),
    haunt === 'shortcut' && t('spot.shortcut'),
    threat && t('spot.threat'),
    mark && t('spot.mark', { round: mark }),
  ].filter((fact) => typeof fact === 'string');
}

function aboutNode(scene: Scene, node: number): string {
  const { view } = scene;
  const links = linksFrom(view, node).map(({ to, distance }) => `${nodeName(view, to)} (${distance})`);
  return [...factsAt(scene, node), links.length > 0 ? t('spot.edges', { links }) : t('spot.fog')].join(' ');
}

/** The nodes must be alike in all that is known of them. */
export function describeNodes(scene: Scene, nodes: [number, ...number[]]): string {
  return `${nodes.map((node) => nodeName(scene.view, node)).join(', ')}. ${aboutNode(scene, nodes[0])}`;
}

/** Every node of which anything is known, from the exits down. Nodes that are alike share a line. */
function linesOf(scene: Scene): string[] {
  const known = layersOf(scene.view)
    .reverse()
    .flat()
    .filter((node) => scene.spots[node]?.light !== 'fog' || factsAt(scene, node).length > 0);
  return groupBy(known, (node) => aboutNode(scene, node)).map((nodes) => describeNodes(scene, nodes));
}

export function BoardInWords({ scene }: { scene: Scene }): JSX.Element {
  const [open, setOpen] = useState(false);
  return (
    <details class="words" onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>{t('words.title')}</summary>
      <p>{t('words.names', { layer: lastLayer(scene.view) })}</p>
      <ul>{open && linesOf(scene).map((line) => <li key={line}>{line}</li>)}</ul>
    </details>
  );
}
