import type { JSX } from 'preact';
import { useRef, useState } from 'preact/hooks';
import { MIN_TO_START } from '../../rules/room.ts';
import type { Settings } from '../../rules/settings.ts';
import { prefer } from '../../ui/local/preferences.ts';
import { Actions, Button, Prompt, Screen } from '../../ui/screen.tsx';
import { SettingsForm } from '../../ui/setup/settings-form.tsx';
import { t } from '../../ui/text.ts';
import { Notice } from '../notice.tsx';
import { partyText } from '../text.ts';
import { Guests } from './guests.tsx';
import { sendPacks } from './hosting.ts';
import { Invitation } from './invitation.tsx';
import type { RoomProps } from './room-props.ts';
import { SureButton } from './sure-button.tsx';

export function Lobby(props: RoomProps): JSX.Element {
  const { hosting, link, onClose } = props;
  const { game } = link.update.view;
  const [settings, setSettings] = useState(game.settings);
  const [packs, setPacks] = useState<'sent' | 'sending' | 'failed'>('sent');
  const sending = useRef<Promise<unknown>>(Promise.resolve());
  const missing = game.players.length > 0 ? MIN_TO_START - game.players.length : 0;

  const configure = (changed: Settings): void => {
    setSettings(prefer({ settings: changed }).settings);
    link.act({ type: 'configure', settings: changed });
  };
  const changePacks = (): void => {
    setPacks('sending');
    // One at a time, so that the last choice is the one that the room keeps.
    const turn = sending.current
      .then(() => sendPacks(hosting))
      .then(
        () => 'sent' as const,
        () => 'failed' as const,
      );
    sending.current = turn;
    void turn.then((outcome) => sending.current === turn && setPacks(outcome));
  };
  const start = (): void => {
    // This deals the cases again, from whichever packs the room has by now.
    configure(settings);
    for (let added = 0; added < missing; added++) link.act({ type: 'addBot' });
    link.act({ type: 'start' });
  };
  return (
    <Screen name="lobby">
      <Notice name="packs">{packs === 'failed' && partyText('packsNotSent')}</Notice>
      <Prompt text={partyText('phonesOut')} />
      <div class="columns foyer">
        <Invitation code={hosting.code} joinUrls={link.joinUrls} />
        <div class="settings">
          <Guests {...props} />
          <SettingsForm settings={settings} onChange={configure} onPacks={changePacks} />
        </div>
      </div>
      <Actions>
        <SureButton name="close" text={partyText('closeRoom')} onSure={onClose} />
        <Button
          name="start"
          primary
          disabled={game.players.length === 0 || packs === 'sending'}
          onClick={start}
        >
          {missing > 0 ? t('startWithBots', { count: missing }) : t('start')}
        </Button>
      </Actions>
    </Screen>
  );
}

/** The lobby's counterpart while a game is on: for late arrivals, and for whoever must go. */
export function Backstage({ onBack, ...props }: RoomProps & { onBack(): void }): JSX.Element {
  const { hosting, link, onClose } = props;
  return (
    <Screen name="room">
      <Prompt text={partyText('room', { code: hosting.code })} />
      <div class="columns foyer">
        <Invitation code={hosting.code} joinUrls={link.joinUrls} />
        <div class="settings">
          <Guests {...props} />
          <small class="hint">{t('lateHint')}</small>
          <SureButton name="finish" text={t('endGame')} onSure={() => link.act({ type: 'finish' })} />
        </div>
      </div>
      <Actions>
        <SureButton name="close" text={partyText('closeRoom')} onSure={onClose} />
        <Button name="back" primary onClick={onBack}>
          {t('back')}
        </Button>
      </Actions>
    </Screen>
  );
}
