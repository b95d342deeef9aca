import type { JSX } from 'preact';
import { BoardInWords } from '../board/in-words.tsx';
import { Button } from '../controls.tsx';
import { orderAll } from '../orders/desk.ts';
import { t } from '../text.ts';
import { KeysHelp, RulesHelp } from './help.tsx';
import type { Hurry } from './hurry.ts';
import { Moves, type PanelProps, Squads } from './moves.tsx';
import { OtherOrders } from './other-orders.tsx';

interface OrdersPanelProps extends PanelProps {
  news: string[];
  hurry: Hurry;
  /** Leaves out what a lesson does not need. */
  brief: boolean;
}

/** The whole turn as plain controls and words, for those who cannot or would rather not use the board. */
export function OrdersPanel({ news, hurry, brief, ...panel }: OrdersPanelProps): JSX.Element {
  const { desk, scene, finish } = panel;
  const hasChosen = desk.chosen.length > 0;
  return (
    <>
      {hasChosen && <Moves {...panel} />}
      {hasChosen && !brief && <OtherOrders {...panel} />}
      {!brief && (
        <div class="pairs">
          <Button label={t('order.allAuto')} onClick={() => finish(orderAll(desk, { kind: 'auto' }))} />
          <button type="button" aria-pressed={hurry.on} title={t('skip.help')} onClick={hurry.toggle}>
            {t('skip')}
          </button>
        </div>
      )}
      <Squads {...panel} />
      {news.length > 0 && <p class="recap">{news.join(' ')}</p>}
      <BoardInWords scene={scene} />
      <RulesHelp />
      <KeysHelp />
    </>
  );
}
