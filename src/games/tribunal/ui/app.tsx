import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { hasServer } from '../../kit/context.ts';
import { openSave } from '../../kit/saves.ts';
import { Host, HostButton } from '../party/screen/host.tsx';
import { isHosting } from '../party/screen/hosting.ts';
import { Game } from './local/game.tsx';
import { Home } from './local/home.tsx';
import { type Session, SessionSchema } from './local/session.ts';
import { Records } from './titles/records.tsx';

const save = openSave({ name: 'session', version: 1, schema: SessionSchema, oneTab: true });

/** Opens on the game in progress, if there is one. */
export function App(): JSX.Element {
  const [session, setSession] = useState(save.load);
  const [place, setPlace] = useState<'home' | 'records' | 'party'>(() => (isHosting() ? 'party' : 'home'));
  const keep = (changed: Session): void => {
    save.store(changed);
    setSession(changed);
  };
  const goHome = (): void => {
    save.erase();
    setSession(null);
  };

  if (place === 'party') return <Host onHome={() => setPlace('home')} />;
  if (session) return <Game session={session} onSession={keep} onHome={goHome} />;
  if (place === 'records') return <Records onBack={() => setPlace('home')} />;
  return (
    <Home onSession={keep} onRecords={() => setPlace('records')}>
      {hasServer && <HostButton onClick={() => setPlace('party')} />}
    </Home>
  );
}
