// What a webxdc page cannot do inside its frame, and asks its shell to offer the user: talk, a file, a link.
import type { Webxdc } from '@webxdc/types';
import type { FrameMessage, Trouble } from './wire.ts';

/** Only the shell can frame the page, so no origin need be named. */
export function tellShell(message: FrameMessage): void {
  parent.postMessage(message, '*');
}

const troubles: Partial<Record<'moves' | 'saves', Trouble>> = {};

export function setTrouble(about: keyof typeof troubles, trouble: Trouble | undefined): void {
  if (troubles[about] === trouble) return;
  troubles[about] = trouble;
  tellShell({ kind: 'troubles', troubles: Object.values(troubles) });
}

export const sendToChat: Webxdc<unknown>['sendToChat'] = async ({ text, file }) => {
  if (!text && !file) throw new TypeError('A message needs a text or a file');
  tellShell({ kind: 'chat', text: text ? String(text) : undefined, file: file && fileOf(file) });
};

function fileOf({
  name,
  blob,
  base64,
  plainText,
}: Partial<Record<'name' | 'blob' | 'base64' | 'plainText', unknown>>): File {
  if (typeof name !== 'string' || name === '') throw new TypeError('A file needs a name');
  const contents = [
    blob instanceof Blob ? blob : undefined,
    typeof base64 === 'string' ? Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0)) : undefined,
    typeof plainText === 'string' ? plainText : undefined,
  ].filter((content) => content !== undefined);
  if (contents.length !== 1) throw new TypeError('A file needs one of blob, base64 and plainText');
  return new File(contents, name);
}

export const importFiles: Webxdc<unknown>['importFiles'] = ({
  extensions = [],
  mimeTypes = [],
  multiple = false,
} = {}) => {
  const accept = [...extensions, ...mimeTypes].join();
  const input = Object.assign(document.createElement('input'), {
    type: 'file',
    hidden: true,
    accept,
    multiple,
  });
  return new Promise((resolve) => {
    input.onchange = input.oncancel = () => {
      input.remove();
      resolve([...(input.files ?? [])]);
    };
    document.documentElement.append(input);
    input.click();
  });
};

/** The frame may neither leave its origin nor download. A link that would is handed to the shell. */
export function handOverLinks(): void {
  const handOver = (link: HTMLAnchorElement): boolean => {
    const isInside = link.origin === location.origin || link.protocol === 'data:';
    if (link.hasAttribute('download') && isInside) void offerFile(link);
    else if (!isInside && /^(https?|mailto):$/.test(link.protocol))
      tellShell({ kind: 'link', url: link.href });
    else return false;
    return true;
  };
  addEventListener('click', (event) => {
    const link = event.composedPath().find((target) => target instanceof HTMLAnchorElement);
    if (link && !event.defaultPrevented && handOver(link)) event.preventDefault();
  });
  // The usual way to save a file is to click a link that is in no document, where no listener hears it.
  const { click } = HTMLElement.prototype;
  HTMLAnchorElement.prototype.click = function () {
    if (this.isConnected || !handOver(this)) click.call(this);
  };
}

async function offerFile({ href, download, pathname }: HTMLAnchorElement): Promise<void> {
  const blob = await (await fetch(href)).blob();
  const name = download || (href.startsWith('http') && pathname.split('/').pop()) || 'file';
  tellShell({ kind: 'chat', file: new File([blob], name) });
}
