import type { JSX } from 'preact';
import { IconButton } from '../controls.tsx';
import { Figure } from '../figures.tsx';
import { chooseCount, order, stackOf, undo } from '../orders/desk.ts';
import { t } from '../text.ts';
import { squadText } from './desk-words.ts';
import type { Hurry } from './hurry.ts';
import type { PanelProps } from './moves.tsx';

interface DockProps extends PanelProps {
  hurry: Hurry;
  panelOpen: boolean;
  onPanel(): void;
  onSend(): void;
}

/** Who is chosen, and the few controls that most turns need. */
export function Dock({ desk, adjust, finish, hurry, panelOpen, onPanel, onSend }: DockProps): JSX.Element {
  const { chosen, view } = desk;
  const count = (change: number) => (): void => adjust(chooseCount(desk, chosen.length + change));
  return (
    <>
      <p class="who">
        <Figure of={view.side} />
        {chosen.length > 0 ? squadText(desk, chosen) : t(`side.${view.side}`)}
      </p>
      {stackOf(desk).length > 1 ? (
        <>
          <IconButton icon="fewer" label={t('fewer')} onClick={count(-1)} />
          <IconButton icon="more" label={t('more')} onClick={count(1)} />
        </>
      ) : (
        <button
          type="button"
          class="stay"
          disabled={chosen.length === 0}
          onClick={() => finish(order(desk, { kind: 'stay' }))}
        >
          {t('order.stay')}
        </button>
      )}
      <IconButton icon="undo" label={t('undo')} off={!desk.before} onClick={() => adjust(undo(desk))} />
      <button
        type="button"
        class={chosen.length > 0 ? 'primary send' : 'primary send ready'}
        onClick={hurry.on ? hurry.toggle : onSend}
      >
        {t(hurry.on ? 'review.pause' : 'endTurn')}
      </button>
      <IconButton
        icon={panelOpen ? 'close' : 'list'}
        label={t('orders')}
        expanded={panelOpen}
        onClick={onPanel}
      />
    </>
  );
}
