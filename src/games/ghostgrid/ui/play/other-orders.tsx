import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { Button } from '../controls.tsx';
import { drop, order, setHabit, spreadOut, take } from '../orders/desk.ts';
import { t } from '../text.ts';
import { carriedBy } from './desk-words.ts';
import type { PanelProps } from './moves.tsx';

/** All else that the chosen can be told. */
export function OtherOrders(props: PanelProps): JSX.Element {
  const { desk, finish } = props;
  const Extras = desk.view.side === 'ghosts' ? LootOrders : Habits;
  return (
    <section>
      <div class="pairs">
        <Button label={t('order.stay')} onClick={() => finish(order(desk, { kind: 'stay' }))} />
        <Button label={t('order.spread')} onClick={() => finish(spreadOut(desk))} />
        <Button label={t('order.patrol')} onClick={() => finish({ ...desk, patrolling: true })} />
        <Button label={t('order.auto')} onClick={() => finish(order(desk, { kind: 'auto' }))} />
      </div>
      <Extras {...props} />
    </section>
  );
}

/** An empty field means all that there is. */
function LootOrders({ desk, scene, finish }: PanelProps): JSX.Element {
  const [typed, setTyped] = useState('');
  const lying = scene.spots[desk.chosen[0]?.node ?? 0]?.loot ?? 0;
  const carried = carriedBy({ ...desk, draft: {} }, desk.chosen);
  const handle = (move: typeof drop, all: number): void => {
    finish(move(desk, typed === '' ? all || 1 : Math.abs(Number(typed))));
    setTyped('');
  };
  return (
    <div class="handling">
      <input
        inputMode="numeric"
        maxLength={3}
        aria-label={t('order.amount')}
        placeholder={t('order.all')}
        value={typed}
        onInput={({ currentTarget: field }) => {
          field.value = field.value.replace(/\D/g, '');
          setTyped(field.value);
        }}
      />
      <Button label={t('order.drop')} onClick={() => handle(drop, carried)} />
      <Button label={t('order.take')} onClick={() => handle(take, lying)} />
    </div>
  );
}

function Habits({ desk, adjust }: PanelProps): JSX.Element {
  return (
    <div class="pairs">
      {(['take', 'mark'] as const).map((habit) => (
        <label key={habit} class="check">
          <input
            type="checkbox"
            checked={desk.chosen.every(({ id }) => desk.draft[id]?.[habit] !== false)}
            onChange={(event) => adjust(setHabit(desk, { [habit]: event.currentTarget.checked }))}
          />
          {t(`habit.${habit}`)}
        </label>
      ))}
    </div>
  );
}
