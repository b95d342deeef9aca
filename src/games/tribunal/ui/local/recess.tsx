import type { JSX } from 'preact';
import { Actions, Button, Prompt, Screen } from '../screen.tsx';
import { HowToPlay } from '../setup/how-to-play.tsx';
import { t } from '../text.ts';
import { Seating, type SessionProps } from './seating.tsx';
import { perform } from './session.ts';

/** The clock stands still while people come and go. */
export function Recess({ session, onSession, onResume }: SessionProps & { onResume(): void }): JSX.Element {
  return (
    <Screen name="recess">
      <Prompt text={t('recess')} />
      <div class="columns">
        <Seating session={session} onSession={onSession} />
        <div class="settings">
          <p>{t('lateHint')}</p>
          <HowToPlay />
          <Button name="finish" onClick={() => onSession(perform(session, { type: 'finish' }))}>
            {t('endGame')}
          </Button>
        </div>
      </div>
      <Actions>
        <Button name="resume" primary onClick={onResume}>
          {t('resume')}
        </Button>
      </Actions>
    </Screen>
  );
}
