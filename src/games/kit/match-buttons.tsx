// The ways from a game's page to a new match. Both leave the frame.
import type { ComponentChildren, JSX } from 'preact';
import { hasServer, isExported, kitText, query } from './context.ts';
import { handOnPress } from './second-press.ts';

const game = document.documentElement.dataset.game ?? '';

/** Starts a match with the same members, or opens the rematch that one of them has already offered. */
export function RematchButton({ class: look = 'primary' }: { class?: string }): JSX.Element | null {
  // The shell has the button then.
  if (isExported) return null;
  return (
    <form method="POST" action="/games/rematch" target="_top" class="rematch" onSubmit={handOnPress}>
      <input type="hidden" name="match" value={query.get('match') ?? ''} />
      <button type="submit" class={look}>
        {kitText('match.rematch')}
      </button>
    </form>
  );
}

/** Leads to the user's matches and the form for a new one. Nothing where there is no module. */
export function FriendsLink({
  class: look = 'button',
  children,
}: {
  class?: string;
  children?: ComponentChildren;
}): JSX.Element | null {
  return hasServer ? (
    <a class={look} href={`/games/with-friends?game=${game}`} target="_top">
      {children ?? kitText('match.friends')}
    </a>
  ) : null;
}
