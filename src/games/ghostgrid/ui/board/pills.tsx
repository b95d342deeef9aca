import type { JSX } from 'preact';
import { BADGE_HEIGHT, type Badge, badgesOf, placeBadges } from './badges.ts';
import { slideFrom } from './layout.ts';
import type { Drawing } from './network.tsx';

/** Every badge, drawn in one go so that none covers another. A token's badges slide in with it. */
export function Pills({
  scene,
  layout,
  badges = badgesOf(scene),
}: Drawing & { badges?: Badge[] }): JSX.Element {
  return (
    <g key={scene.turn}>
      {placeBadges(badges, scene.view, layout).map(
        ({ node, kind, text, x, y, width, scale, from = node }) => (
          <g
            key={`${node}${kind}`}
            class={`badge ${kind}`}
            transform={`translate(${x} ${y}) scale(${scale})`}
            style={slideFrom(layout, from, node)}
          >
            <rect x={-width / 2} y={-BADGE_HEIGHT / 2} width={width} height={BADGE_HEIGHT} rx="7" />
            <text>{text}</text>
          </g>
        ),
      )}
    </g>
  );
}
