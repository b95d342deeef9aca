// Sends a line of talk without leaving the game, and keeps a half-typed one through a reload.
import { attempt } from '../../games/kit/attempt.ts';
import { randomId } from '../../games/kit/random-id.ts';
import { oneAtATime, REQUEST_MS } from './changes.ts';

export function enhanceTalkForm(): void {
  const field = document.querySelector<HTMLTextAreaElement>('#talk-text');
  const [form, problem] = [field?.form, document.getElementById('talk-problem')];
  if (!field || !form || !problem) return;
  const token: HTMLInputElement = form.token;
  const draft = `oasis-games.talk.${form.match.value}`;
  // A line that was on its way at a reload keeps its token, so sending it again repeats nothing.
  const keep = (): void =>
    attempt(() => sessionStorage.setItem(draft, JSON.stringify([token.value, field.value])));
  const kept = attempt(() => sessionStorage.getItem(draft));
  if (kept) [token.value, field.value] = JSON.parse(kept);

  const send = oneAtATime(async () => {
    const text = field.value;
    if (text.trim() === '') return;
    const response = await fetch(form.action, {
      method: 'POST',
      body: new URLSearchParams({ match: form.match.value, token: token.value, text }),
      redirect: 'manual',
      signal: AbortSignal.timeout(REQUEST_MS),
    }).catch(() => null);
    if (response?.type !== 'opaqueredirect') {
      const page = new DOMParser().parseFromString((await response?.text()) ?? '', 'text/html');
      problem.textContent =
        page.querySelector('.og [role=alert]')?.textContent || (form.dataset.failure ?? '');
      return;
    }
    problem.textContent = '';
    token.value = randomId();
    // The user may have typed on meanwhile.
    if (field.value.startsWith(text)) field.value = field.value.slice(text.length);
    keep();
  });

  field.addEventListener('input', keep);
  field.addEventListener('keydown', (event) => {
    if (event.key !== 'Enter' || event.isComposing) return;
    event.preventDefault();
    void send();
  });
  form.addEventListener('submit', (event) => {
    event.preventDefault();
    void send();
  });
}
