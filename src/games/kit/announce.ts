import { element } from './element.ts';

const KEPT_LINES = 5;

/** Says a line to a screen reader, after whatever it is already saying. */
export function announce(text: string): void {
  const announcer = element('#announcer');
  announcer.append(Object.assign(document.createElement('p'), { textContent: text }));
  if (announcer.children.length > KEPT_LINES) announcer.firstElementChild?.remove();
}
