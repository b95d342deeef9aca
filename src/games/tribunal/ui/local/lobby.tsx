import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { botOf } from '../../bots/cast.ts';
import { MIN_TO_START } from '../../rules/room.ts';
import { Actions, Button, Prompt, Screen } from '../screen.tsx';
import { SettingsForm } from '../setup/settings-form.tsx';
import { t } from '../text.ts';
import { openCourt, openLobby } from './deal.ts';
import { prefer } from './preferences.ts';
import { Seating, type SessionProps } from './seating.tsx';

export function Lobby({ session, onSession, onHome }: SessionProps & { onHome(): void }): JSX.Element {
  const { players, settings } = session.room;
  const [noCases, setNoCases] = useState(false);
  const friends = players.filter(({ id }) => !botOf(id)).map(({ alias }) => alias);
  const missing = MIN_TO_START - players.length;

  const start = (): void => {
    prefer({ friends });
    const started = openCourt(settings, players, MIN_TO_START);
    if (started) onSession(started);
    else setNoCases(true);
  };
  return (
    <Screen name="lobby">
      <Prompt text={t('whoPlays')} />
      <div class="columns">
        <Seating session={session} onSession={onSession} />
        <SettingsForm
          settings={settings}
          onChange={(changed) => onSession(openLobby(prefer({ settings: changed }).settings, players))}
        />
      </div>
      <Actions>
        {noCases && <p role="alert">{t('refusal.noCases')}</p>}
        <Button name="home" onClick={onHome}>
          {t('home')}
        </Button>
        <Button name="start" primary disabled={friends.length === 0} onClick={start}>
          {missing > 0 && friends.length > 0 ? t('startWithBots', { count: missing }) : t('start')}
        </Button>
      </Actions>
    </Screen>
  );
}
