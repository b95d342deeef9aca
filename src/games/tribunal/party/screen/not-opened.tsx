import type { JSX } from 'preact';
import { Button } from '../../ui/screen.tsx';
import { t } from '../../ui/text.ts';
import { Interlude } from '../interlude.tsx';
import { partyText } from '../text.ts';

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

function commonCause({ cause: status, message }: Error): string | undefined {
  if (typeof status !== 'number') return partyText('noAnswer');
  if (status === 429) return partyText('tooManyRooms');
  const port = /port (\d+) is in use/.exec(message)?.[1];
  return port && partyText('portBusy', { port, option: '--party-listen' });
}
