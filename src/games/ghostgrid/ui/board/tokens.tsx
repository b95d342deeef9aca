import type { JSX } from 'preact';
import { FIGURES } from '../figures.tsx';
import { Badge } from './badge.tsx';
import { slideFrom } from './layout.ts';
import type { Drawing } from './network.tsx';

/** How far apart two tokens on one node stand. */
const SHOULDER = 22;

/** Each stack slides in from where it was. A new turn gives new keys, which starts the animations again. */
export function Tokens({ scene, layout }: Drawing): JSX.Element {
  return (
    <>
      {scene.tokens.map((token) => {
        const { side, node, count, loot, state, charge, from = node } = token;
        const here = layout.at(node);
        const crowd = scene.tokens.filter((other) => other.node === node);
        const x = here.x + (crowd.indexOf(token) - (crowd.length - 1) / 2) * SHOULDER;
        const lean = crowd.length > 1 && crowd.at(-1) === token ? 1 : -1;
        const pounced =
          state === 'stopped' &&
          from === node &&
          scene.events.some((event) => event.type === 'captured' && event.node === node);
        return (
          <g key={`${scene.turn}${side}${node}${state}`} transform={`translate(${x} ${here.y})`}>
            <g
              class={`token ${side} ${state} ${pounced ? 'pounced' : ''}`}
              style={slideFrom(layout, from, node)}
            >
              <circle class="disc" r="16" />
              {state === 'active' && (
                <circle class="charge" r="16" pathLength={1} stroke-dasharray={`${charge} 1`} />
              )}
              <path d={FIGURES[side]} />
              {count > 1 && <Badge kind="count" x={15 * lean} y={-12} text={`×${count}`} />}
              {loot > 0 && <Badge kind="loot" x={0} y={18} text={loot} />}
            </g>
          </g>
        );
      })}
    </>
  );
}
