import type { JSX } from 'preact';
import { factsAt } from '../board/in-words.tsx';
import type { Scene } from '../board/scene.ts';
import { Figure } from '../figures.tsx';
import { choose, chooseCount, type Desk, pickNode, stackOf } from '../orders/desk.ts';
import { squadsOf } from '../orders/draft.ts';
import { movesOf } from '../orders/moves.ts';
import { t } from '../text.ts';
import { carriedBy, moveText, planText, squadText } from './desk-words.ts';

export interface PanelProps {
  desk: Desk;
  scene: Scene;
  /** For a change that leaves the player in the panel. */
  adjust(desk: Desk): void;
  /** For one that sends the player back to the board. */
  finish(desk: Desk): void;
}

/** Who goes, and the list of nodes that they can go to. */
export function Moves(props: PanelProps): JSX.Element {
  const { desk, scene, finish } = props;
  return (
    <section>
      {stackOf(desk).length > 1 && <Splitter {...props} />}
      <ol class="moves">
        {movesOf(desk).map((move, index) => (
          <li key={move.to}>
            <button
              type="button"
              class={move.open ? '' : 'shut'}
              onClick={() => finish(pickNode(desk, move.to))}
            >
              {index < 9 && <kbd>{index + 1}</kbd>}
              <b>{moveText(scene, move)}</b> <small>{factsAt(scene, move.to).join(' ')}</small>
            </button>
          </li>
        ))}
      </ol>
    </section>
  );
}

/** Sentinels are alike, so a count will do. Ghosts differ by their loot, so each has a switch. */
function Splitter({ desk, adjust }: PanelProps): JSX.Element {
  const { chosen, view } = desk;
  const stack = stackOf(desk);
  if (view.side === 'sentinels') {
    return (
      <label class="slider">
        {t('order.count')}
        <input
          type="range"
          min="1"
          max={stack.length}
          value={chosen.length}
          onInput={(event) => adjust(chooseCount(desk, event.currentTarget.valueAsNumber))}
        />
      </label>
    );
  }
  return (
    <div class="chips">
      {stack
        .sort((first, second) => first.id - second.id)
        .map((ghost) => {
          const others = chosen.filter((other) => other !== ghost);
          const isChosen = others.length < chosen.length;
          const toggled = isChosen && others.length > 0 ? others : [...others, ghost];
          return (
            <button
              key={ghost.id}
              type="button"
              aria-pressed={isChosen}
              aria-label={squadText(desk, [ghost])}
              onClick={() => adjust(choose(desk, toggled))}
            >
              <Figure of="ghosts" />
              {carriedBy(desk, [ghost])}
            </button>
          );
        })}
    </div>
  );
}

export function Squads({ desk, finish }: PanelProps): JSX.Element {
  return (
    <ul class="squads">
      {squadsOf(desk.view, desk.draft).map((squad) => (
        <li key={squad[0].id}>
          <button
            type="button"
            aria-current={desk.chosen.includes(squad[0])}
            onClick={() => finish(choose(desk, squad))}
          >
            {squadText(desk, squad)} <small>{planText(desk, squad[0])}</small>
          </button>
        </li>
      ))}
    </ul>
  );
}
