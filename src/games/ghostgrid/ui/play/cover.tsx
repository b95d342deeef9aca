import type { JSX } from 'preact';
import { useLayoutEffect } from 'preact/hooks';
import { element } from '../../../kit/element.ts';
import type { Side } from '../../rules/game.ts';
import { Button } from '../controls.tsx';
import { Figure } from '../figures.tsx';
import { Sheet } from '../screens/sheet.tsx';
import { t } from '../text.ts';

/** Stands between two people's turns, while the device changes hands. */
export function Cover({ side, onShow, onExit }: { side: Side; onShow(): void; onExit(): void }): JSX.Element {
  // A screen reader could still read out the other player's orders from there.
  useLayoutEffect(() => element('#announcer').replaceChildren(), []);
  const show = <Button primary label={t('cover.show')} onClick={onShow} />;
  return (
    <Sheet title={t(`cover.${side}`)} actions={show} onExit={onExit}>
      <div class="emblem">
        <Figure of={side} />
      </div>
      <p>{t('cover.text')}</p>
    </Sheet>
  );
}
