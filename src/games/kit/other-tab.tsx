import { render } from 'preact';
import { kitText } from './context.ts';
import { element } from './element.ts';

/** Takes the game off this page, timers and all, and offers to fetch it from where another tab has got to. */
export function yieldToOtherTab(): void {
  const cover = (
    <div id="otherTab">
      <p role="alert">{kitText('otherTab')}</p>
      <button type="button" class="primary" onClick={() => location.reload()}>
        {kitText('continueHere')}
      </button>
    </div>
  );
  // The game may be in the middle of drawing itself.
  queueMicrotask(() => render(cover, element('#game')));
}
