import type { JSX } from 'preact';
import { SIGHT } from '../../rules/game.ts';
import { edgePath } from '../board/curves.ts';
import type { Layout } from '../board/layout.ts';
import { type Desk, turnOf } from '../orders/desk.ts';
import { orderFor, squadsOf, wayOf } from '../orders/draft.ts';
import { movesOf } from '../orders/moves.ts';
import { agentsOf } from '../side-view.ts';

const RETICLE = 'M-22-12v-10h10M22-12v-10H12M-22 12v10h10M22 12v10H12';

/** Under the nodes: who is chosen, the edges that they can take, and the way that each order leads. */
export function Routes({ desk, layout }: { desk: Desk; layout: Layout }): JSX.Element {
  const { view, draft, chosen } = desk;
  const turn = turnOf(desk);
  const line = (from: number, way: number[]): string =>
    way.map((to, index) => edgePath(layout, way[index - 1] ?? from, to)).join('');
  const steps = agentsOf(view).flatMap((agent) => {
    const to = orderFor(agent, turn)?.to;
    return to === undefined ? [] : line(agent.node, [to]);
  });
  const journeys = squadsOf(view, draft).map(([agent]) =>
    line(agent.node, wayOf(view, agent, draft[agent.id]?.plan)),
  );
  const centre = chosen[0] && layout.at(chosen[0].node);
  const moves = movesOf(desk).filter(({ open }) => open);
  return (
    <g class={view.side}>
      {moves.map(({ to, distance }) => (
        <path
          key={to}
          class={distance > SIGHT ? 'option long' : 'option'}
          d={line(chosen[0]?.node ?? to, [to])}
        />
      ))}
      <path class="journeys" d={journeys.join('')} />
      <path class="steps" d={[...new Set(steps)].join('')} />
      {moves.map(({ to }) => (
        <circle key={to} class="reachable" cx={layout.at(to).x} cy={layout.at(to).y} r="19" />
      ))}
      {centre && <path class="reticle" d={RETICLE} transform={`translate(${centre.x} ${centre.y})`} />}
    </g>
  );
}
