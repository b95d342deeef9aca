import { kitText } from './context.ts';
import { element } from './element.ts';

const shown = new Set<string>();

/** Shows a warning under the top bar until the player dismisses it. The same text is shown once. */
export function showNotice(text: string): void {
  if (shown.has(text)) return;
  shown.add(text);
  const notice = document.createElement('p');
  const dismiss = document.createElement('button');
  dismiss.textContent = kitText('dismiss');
  dismiss.onclick = () => notice.remove();
  notice.append(text, dismiss);
  element('#notices').append(notice);
}
