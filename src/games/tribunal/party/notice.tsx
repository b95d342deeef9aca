import './party.css';
import { type ComponentChildren, createPortal, type JSX } from 'preact';
import { element } from '../../kit/element.ts';

/** A line under the top bar, which a screen reader hears at once. Without children it draws nothing. */
export function Notice({
  name,
  children,
}: {
  name: string;
  children: ComponentChildren;
}): JSX.Element | null {
  return children ? createPortal(<p data-notice={name}>{children}</p>, element('#notices')) : null;
}
