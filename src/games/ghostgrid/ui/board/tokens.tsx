import type { JSX } from 'preact';
import { FIGURES } from '../figures.tsx';
import { SHOULDER, slideFrom } from './layout.ts';
import type { Drawing } from './network.tsx';

/** Each stack slides in from where it was. A new turn gives new keys, which starts the animations again. */
export function Tokens({ scene, layout }: Drawing): JSX.Element {
  return (
    <>
      {scene.tokens.map((token) => {
        const { side, node, state, charge, from = node } = token;
        const here = layout.at(node);
        const crowd = scene.tokens.filter((other) => other.node === node);
        const x = here.x + (crowd.indexOf(token) - (crowd.length - 1) / 2) * SHOULDER;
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
            </g>
          </g>
        );
      })}
    </>
  );
}
