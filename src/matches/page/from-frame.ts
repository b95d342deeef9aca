// The shell's side of a webxdc page. Whatever comes from the frame may be a stranger's: it is shown as text, and
// nothing is sent, saved or opened until the user presses.
import type { FrameMessage } from './wire.ts';

/** A page says that it is there before it runs any code of its own. */
const ANSWER_MS = 5000;
const AFTER_LOAD_MS = 1000;
const TEXT_LENGTH = 10_000;

const part = <Part extends HTMLElement>(id: string): Part | null => document.querySelector<Part>(`#${id}`);

/** Gives the function by which an isolated page is told that its match may have changed. */
export function serveFrame(): () => void {
  const frame = part<HTMLIFrameElement>('play');
  if (!frame || !part('frame-offer')) return () => {};
  const { origin } = new URL(frame.src);
  // The frame has no origin of its own until it has loaded, and this word tells nothing.
  const tellFrame = (): void => {
    if (frame.hasAttribute('sandbox')) frame.contentWindow?.postMessage('changed', '*');
  };

  const unreachable = part('frame-unreachable');
  let hasAnswered = false;
  const showReach = (): void => {
    if (unreachable) unreachable.hidden = hasAnswered;
  };
  setTimeout(showReach, ANSWER_MS);
  frame.addEventListener('load', () => setTimeout(showReach, AFTER_LOAD_MS));

  addEventListener('message', (event) => {
    if (event.source !== frame.contentWindow || event.origin !== origin) return;
    // `#play` gives the keys to a frame of the shell's own origin only.
    const isWanted =
      location.hash === '#play' && [document.body, frame].some((each) => each === document.activeElement);
    if (!hasAnswered && isWanted) frame.contentWindow?.focus();
    hasAnswered = true;
    showReach();
    const message: FrameMessage | null = event.data;
    if (message?.kind === 'troubles') {
      for (const line of document.querySelectorAll<HTMLElement>('[data-trouble]'))
        line.hidden = !message.troubles.some((trouble) => trouble === line.dataset.trouble);
    }
    if (message?.kind === 'chat') offer({ text: fillTalk(message.text), file: message.file });
    if (message?.kind === 'link') offer({ url: message.url });
  });
  part('frame-offer-close')?.addEventListener('click', () => offer({}));
  tellFrame();
  return tellFrame;
}

/** Gives the text back if it found no place. A box that is in use is left alone: the user may be about to send it. */
function fillTalk(text: unknown): unknown {
  const talk = part<HTMLTextAreaElement>('talk-text');
  if (typeof text !== 'string' || talk?.value !== '' || document.activeElement === talk) return text;
  talk.value = text.slice(0, TEXT_LENGTH);
  talk.dispatchEvent(new Event('input'));
  if (navigator.userActivation.isActive) talk.scrollIntoView({ block: 'nearest' });
  return undefined;
}

function offer({ text, file, url }: { text?: unknown; file?: unknown; url?: unknown }): void {
  const show = <Part extends HTMLElement>(id: string, values: Partial<Part> | false): boolean => {
    const element = part<Part>(id);
    if (element?.parentElement)
      Object.assign(element, values).parentElement?.toggleAttribute('hidden', !values);
    return Boolean(values);
  };
  URL.revokeObjectURL(part<HTMLAnchorElement>('frame-offer-file')?.href ?? '');
  const address = typeof url === 'string' && /^(https?:\/\/|mailto:)/.test(url) && new URL(url).href;
  const shown = [
    show<HTMLTextAreaElement>(
      'frame-offer-text',
      typeof text === 'string' && { value: text.slice(0, TEXT_LENGTH) },
    ),
    show(
      'frame-offer-link',
      address ? { textContent: address, onclick: () => open(address, '_blank', 'noreferrer') } : false,
    ),
    show<HTMLAnchorElement>(
      'frame-offer-file',
      file instanceof File && {
        // This address has the module's origin. With the file's own type, opening it in a tab would run it there.
        href: URL.createObjectURL(new Blob([file], { type: 'application/octet-stream' })),
        download: file.name,
        textContent: file.name,
      },
    ),
  ];
  part('frame-offer')?.toggleAttribute('hidden', !shown.includes(true));
}
