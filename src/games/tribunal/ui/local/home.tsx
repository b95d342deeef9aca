import type { ComponentChildren, JSX } from 'preact';
import { useState } from 'preact/hooks';
import { aliasFault } from '../../rules/alias.ts';
import { Face } from '../art/face.tsx';
import { Judge } from '../art/judge.tsx';
import { Button, Prompt, Screen } from '../screen.tsx';
import { HowToPlay } from '../setup/how-to-play.tsx';
import { SettingsForm } from '../setup/settings-form.tsx';
import { t } from '../text.ts';
import { heldBy, keptTitles } from '../titles/ledger.ts';
import { Medals } from '../titles/medals.tsx';
import { openCourt, openLobby, randomId } from './deal.ts';
import { prefer, preferences } from './preferences.ts';
import type { Session } from './session.ts';

const SOLO_SEATS = 6;

interface HomeProps {
  onSession(session: Session): void;
  onRecords(): void;
  /** More ways to play. */
  children?: ComponentChildren;
}

export function Home({ onSession, onRecords, children }: HomeProps): JSX.Element {
  const [{ alias: typed, settings, friends }, setPreferences] = useState(preferences);
  const [noCases, setNoCases] = useState(false);
  const [kept] = useState(keptTitles);
  const alias = typed.trim() || t('rookie');
  const fault = aliasFault(alias);

  const playAlone = (): void => {
    const session = openCourt(settings, [{ id: randomId(), alias }], SOLO_SEATS);
    if (session) onSession(session);
    else setNoCases(true);
  };
  const gather = (): void => {
    const people = friends.length > 0 ? friends : [typed];
    onSession(
      openLobby(
        settings,
        people.map((name) => ({ id: randomId(), alias: name })),
      ),
    );
  };

  return (
    <Screen name="home">
      <div class="hero">
        <Face alias="Tango" mood="smug" />
        <Face alias="Mochi" mood="worried" />
        <Judge />
        <Face alias={alias} mood="happy" />
        <Face alias="Kaviar" mood="angry" />
      </div>
      <div class="bench">
        <Prompt text={t('tagline')} />
        <strong class="stamp" aria-hidden="true">
          {t('guilty')}
        </strong>
      </div>
      <div class="columns">
        <div class="ways">
          <Button name="solo" primary disabled={fault !== null} onClick={playAlone}>
            {t('playBots')}
          </Button>
          {noCases && <p role="alert">{t('refusal.noCases')}</p>}
          <Button name="gather" onClick={gather}>
            {t('playPass')}
          </Button>
          {children}
          <Button name="records" onClick={onRecords}>
            {t('records')}
          </Button>
        </div>
        <div class="settings">
          <label class="field">
            {t('yourAlias')}
            <input
              name="alias"
              value={typed}
              placeholder={t('rookie')}
              autocomplete="nickname"
              aria-invalid={fault !== null}
              onInput={(event) => setPreferences(prefer({ alias: event.currentTarget.value }))}
            />
          </label>
          <Medals titles={heldBy([alias], kept)} most={2} />
          <p role="alert">{fault && t(`refusal.${fault}`)}</p>
          <SettingsForm
            settings={settings}
            onChange={(changed) => setPreferences(prefer({ settings: changed }))}
          />
          <HowToPlay />
        </div>
      </div>
    </Screen>
  );
}
