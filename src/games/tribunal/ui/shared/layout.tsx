// What every screen is made of.

import '../styles/index.css';
import type { ComponentChildren, JSX } from 'preact';
import { useEffect, useLayoutEffect, useRef } from 'preact/hooks';
import { announce } from '../../../kit/announce.ts';
import { Button as KitButton, type ButtonProps as KitButtonProps } from '../../../kit/buttons.tsx';
import { useFocusOn } from '../../../kit/focus.ts';
import { layOutBar } from './bar-layout.ts';

interface ScreenProps {
  name: string;
  isFinale?: boolean;
  children: ComponentChildren;
}

/** The outer element of every screen. Put its `Actions` last. */
export function Screen({ name, isFinale, children }: ScreenProps): JSX.Element {
  return (
    <div class={isFinale ? 'screen finale' : 'screen'} data-screen={name}>
      {children}
    </div>
  );
}

/** Stays at the foot of the frame, so that the main action is always in reach. */
export function Actions({ children }: { children?: ComponentChildren }): JSX.Element {
  const bar = useRef<HTMLDivElement>(null);
  const laidOutFor = useRef<string>(undefined);
  useLayoutEffect(() => {
    if (!bar.current) return;
    const names = [...bar.current.querySelectorAll('button')].map(({ name }) => name).join();
    if (names !== laidOutFor.current) layOutBar(bar.current);
    laidOutFor.current = names;
  });
  return (
    <div class="actions" ref={bar}>
      {children}
    </div>
  );
}

interface PromptProps {
  text: string;
  /** What a screen reader hears, when that is more than the text. */
  spoken?: string;
  /** The prompt also takes the focus when this changes. */
  step?: unknown;
}

/** The screen's heading. It takes the focus, and is announced, each time that it changes. */
export function Prompt({ text, spoken = text, step }: PromptProps): JSX.Element {
  const heading = useFocusOn<HTMLHeadingElement>(`${text} ${step}`);
  useEffect(() => announce(spoken), [spoken]);
  return (
    <h2 class="prompt" tabIndex={-1} ref={heading}>
      {text}
    </h2>
  );
}

interface ButtonProps extends KitButtonProps {
  /** Names the button for tests and styles, in any language. */
  name: string;
  /** What a screen reader says, when that is more than the text. */
  label?: string;
}

export function Button({ label, ...attributes }: ButtonProps): JSX.Element {
  return <KitButton aria-label={label} {...attributes} />;
}
