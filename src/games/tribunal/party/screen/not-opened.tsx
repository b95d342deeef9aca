import type { JSX } from 'preact';
import { Button } from '../../ui/screen.tsx';
import { t } from '../../ui/text.ts';
import { Interlude } from '../interlude.tsx';
import { partyText } from '../text.ts';
import { RoomRefused } from './hosting.ts';

interface NotOpenedProps {
  failure: Error;
  onRetry(): void;
  onHome(): void;
}

/** Why there is no room. A rare cause is left in the server's own English. */
export function NotOpened({ failure, onRetry, onHome }: NotOpenedProps): JSX.Element {
  const cause = commonCause(failure);
  const detail = cause ? (
    <p>{cause}</p>
  ) : (
    <p lang="en" dir="ltr">
      {failure.message}
    </p>
  );
  return (
    <Interlude name="notOpened" text={partyText('notOpened')} detail={detail}>
      <Button name="home" onClick={onHome}>
        {t('home')}
      </Button>
      <Button name="retry" primary onClick={onRetry}>
        {partyText('retry')}
      </Button>
    </Interlude>
  );
}

function commonCause(failure: Error): string | undefined {
  if (!(failure instanceof RoomRefused)) return partyText('noAnswer');
  if (failure.status === 429) return partyText('tooManyRooms');
  if (failure.busyPort === undefined) return undefined;
  return partyText('portBusy', { port: String(failure.busyPort), option: '--party-listen' });
}
