import type { ComponentChildren, JSX } from 'preact';
import { useFocusOn } from '../../../kit/focus.ts';
import { Button, IconButton } from '../controls.tsx';
import { t } from '../text.ts';

export interface SheetProps {
  title: string;
  children?: ComponentChildren;
  /** The main buttons, which stay in reach while the rest scrolls. */
  actions: ComponentChildren;
  onExit(): void;
}

/** The layout of every screen without a board. */
export function Sheet({ title, children, actions, onExit }: SheetProps): JSX.Element {
  const heading = useFocusOn<HTMLHeadingElement>(title);
  return (
    <div class="sheet">
      <div class="scroller">
        <header>
          <h2 ref={heading} tabIndex={-1}>
            {title}
          </h2>
          <IconButton icon="home" label={t('menu')} onClick={onExit} />
        </header>
        {children}
      </div>
      <footer>{actions}</footer>
    </div>
  );
}

interface ReplaceSheetProps extends Omit<SheetProps, 'actions'> {
  onReplace(): void;
  onKeep(): void;
}

/** Asks before a new game erases a saved one. Keeping it is the main answer. */
export function ReplaceSheet({ onReplace, onKeep, ...sheet }: ReplaceSheetProps): JSX.Element {
  const answers = (
    <>
      <Button label={t('replace.yes')} onClick={onReplace} />
      <Button primary label={t('replace.no')} onClick={onKeep} />
    </>
  );
  return <Sheet {...sheet} actions={answers} />;
}
