import './lobby.css';
import './bench.css';
import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { Button } from '../../ui/screen.tsx';
import { Interlude } from '../interlude.tsx';
import { partyText } from '../text.ts';
import { HostedRoom } from './hosted-room.tsx';
import { findRoom, type Hosting, hostingSave, openRoom } from './hosting.ts';
import { NotOpened } from './not-opened.tsx';

export function HostButton({ onClick }: { onClick(): void }): JSX.Element {
  return (
    <Button name="phones" onClick={onClick}>
      {partyText('playPhones')}
    </Button>
  );
}

/** The shared screen of a game on phones. It returns to the room that it was hosting, or opens one. */
export function Host({ onHome }: { onHome(): void }): JSX.Element {
  const [hosting, setHosting] = useState<Hosting>();
  const [failure, setFailure] = useState<Error>();
  const forget = (): void => {
    hostingSave.erase();
    onHome();
  };
  const keep = (found: Hosting | null): void => {
    if (found) hostingSave.store(found);
    else forget();
    setHosting(found ?? undefined);
  };
  const open = (): void => {
    const saved = hostingSave.load();
    setFailure(undefined);
    (saved ? findRoom(saved) : openRoom()).then(keep, setFailure);
  };
  useEffect(open, []);
  useEffect(stayAwake, []);

  if (hosting) {
    const search = (): void => void findRoom(hosting).then((found) => found === hosting || keep(found));
    return <HostedRoom hosting={hosting} onSearch={search} onForget={forget} />;
  }
  if (!failure) return <Interlude name="connecting" text={partyText('connecting')} />;
  return <NotOpened failure={failure} onRetry={open} onHome={onHome} />;
}

/** Nobody touches the shared screen for a whole game. The browser may refuse, and drops the lock of a hidden page. */
function stayAwake(): () => void {
  let lock: Promise<WakeLockSentinel | null> | undefined;
  const request = (): void => {
    if (!document.hidden) lock = navigator.wakeLock?.request().catch(() => null);
  };
  request();
  document.addEventListener('visibilitychange', request);
  return () => {
    document.removeEventListener('visibilitychange', request);
    void lock?.then((held) => held?.release());
  };
}
