import type { JSX } from 'preact';
import { SIGHT } from '../../rules/game.ts';
import { sum } from '../../rules/world.ts';
import { Badge } from '../board/badge.tsx';
import { edgePath } from '../board/curves.ts';
import type { Drawing } from '../board/network.tsx';
import { isHunted } from '../board/scene.ts';
import { type Desk, stackOf, turnOf } from '../orders/desk.ts';
import { orderFor, squadsOf, wayOf } from '../orders/draft.ts';
import { movesOf } from '../orders/moves.ts';
import { agentsOf, groupBy } from '../side-view.ts';

const RETICLE = 'M-22-12v-10h10M22-12v-10H12M-22 12v10h10M22 12v10H12';

type Props = Drawing & { desk: Desk };

/** Under the nodes: who is chosen, the edges that they can take, and the way that each order leads. */
export function Routes({ desk, layout }: Props): JSX.Element {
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

/** Over the tokens: what each move costs, who is in danger, what is dropped or taken, and who will arrive where. */
export function Choices({ desk, scene, layout }: Props): JSX.Element {
  const { view, chosen } = desk;
  const turn = turnOf(desk);
  const arrivals = agentsOf(view).flatMap((agent) => orderFor(agent, turn)?.to ?? []);
  const place = (node: number): string => `translate(${layout.at(node).x} ${layout.at(node).y})`;
  const stack = stackOf(desk).length;
  return (
    <g class={view.side}>
      {groupBy(arrivals, (node) => node).map((group) => (
        <g key={group[0]} transform={place(group[0])}>
          <Badge kind="arriving" x={-17} y={13} text={`+${group.length}`} />
        </g>
      ))}
      {groupBy(agentsOf(view), ({ node }) => node).map((ghosts) => {
        const change = sum(ghosts.map(({ id }) => desk.draft[id]?.loot ?? 0));
        const { x, y } = layout.at(ghosts[0].node);
        const text = `${change > 0 ? '+' : '−'}${Math.abs(change)}`;
        return change !== 0 && <Badge key={ghosts[0].node} kind="loot" x={x + 29} y={y + 18} text={text} />;
      })}
      {agentsOf(view)
        .filter((agent) => isHunted(scene, agent))
        .map(({ id, node }) => (
          <g key={id} transform={place(node)}>
            <Badge kind="threat" x={17} y={13} text="!" />
          </g>
        ))}
      {movesOf(desk).map(({ to, distance, open }) => (
        <g key={to} class={open ? 'move' : 'move shut'} transform={place(to)}>
          <Badge kind="cost" x={17} y={-13} text={distance} />
          {open && scene.spots[to]?.threat && <Badge kind="threat" x={17} y={13} text="!" />}
        </g>
      ))}
      {chosen[0] && chosen.length < stack && (
        <g transform={place(chosen[0].node)}>
          <Badge kind="cost" x={-15} y={-12} text={`${chosen.length}/${stack}`} />
        </g>
      )}
    </g>
  );
}
