import type { JSX } from 'preact';
import { Button } from '../../ui/screen.tsx';
import { partyText } from '../text.ts';
import type { Joined } from '../use-link.ts';

const ICONS = { pause: 'M8 5v14M16 5v14', skipWait: 'M6 6l8 6-8 6zM18 6v12' };

interface ToolProps {
  name: keyof typeof ICONS;
  pressed?: boolean;
  onClick(): void;
}

/** The host's controls during a round, and the code for whoever arrives late. */
export function GavelTools({
  link,
  code,
  onRoom,
}: {
  link: Joined;
  code: string;
  onRoom(): void;
}): JSX.Element {
  const { paused, view } = link.update;
  return (
    <span class="gavel-tools">
      <Tool name="pause" pressed={paused} onClick={() => link.send({ type: 'pause', on: !paused })} />
      {view.game.phase !== 'scoring' && <Tool name="skipWait" onClick={() => link.act({ type: 'timeUp' })} />}
      <Button name="room" label={partyText('room', { code })} onClick={onRoom}>
        <b class="code">{code}</b>
      </Button>
    </span>
  );
}

function Tool({ name, pressed, onClick }: ToolProps): JSX.Element {
  // The second half of a double click would skip the next phase too.
  return (
    <button
      type="button"
      name={name}
      title={partyText(name)}
      aria-pressed={pressed}
      onClick={({ detail }) => detail < 2 && onClick()}
    >
      <svg viewBox="0 0 24 24" aria-hidden="true">
        <path d={ICONS[name]} />
      </svg>
      <span>{partyText(name)}</span>
    </button>
  );
}
