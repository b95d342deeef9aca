import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { Button } from '../../ui/screen.tsx';
import { t } from '../../ui/text.ts';
import { Interlude } from '../interlude.tsx';
import { Notice } from '../notice.tsx';
import { partyText, refusalText } from '../text.ts';
import { isJoined, type Knock, useLink } from '../use-link.ts';
import { type Hosting, listenerOf } from './hosting.ts';
import { SharedScreen } from './shared-screen.tsx';
import { SureButton } from './sure-button.tsx';

const SEARCH_MS = 3000;

interface HostedRoomProps {
  hosting: Hosting;
  /** Called again and again while the listener does not answer. */
  onSearch(): void;
  onForget(): void;
}

/** The host's links to a room, and what there is to say of them. */
export function HostedRoom({ hosting, onSearch, onForget }: HostedRoomProps): JSX.Element {
  const { code, token, seatToken } = hosting;
  const [hostKnock, setHostKnock] = useState<Knock>({ code, token });
  const [seatKnock, setSeatKnock] = useState<Knock>({ code, token: seatToken });
  const link = useLink(listenerOf(hosting), hostKnock);
  // The host plays through a link of their own, like any phone, so the room's link never carries a secret.
  const own = useLink(listenerOf(hosting), seatKnock);
  const { bye, down, update } = link;

  useEffect(() => {
    const timer = down ? setInterval(onSearch, SEARCH_MS) : undefined;
    return () => clearInterval(timer);
  }, [down]);
  useEffect(() => {
    if (bye === 'closed') onForget();
  }, [bye]);

  const takeBack = (): void => {
    setHostKnock({ code, token });
    setSeatKnock({ code, token: seatToken });
  };
  if (bye) {
    return (
      <Interlude name="gone" text={refusalText(bye)}>
        <Button
          name={bye === 'replaced' ? 'takeBack' : 'home'}
          primary
          onClick={bye === 'replaced' ? takeBack : onForget}
        >
          {bye === 'replaced' ? partyText('takeBack') : t('home')}
        </Button>
      </Interlude>
    );
  }
  const close = (): void => (down ? onForget() : link.send({ type: 'close' }));
  if (!isJoined(link)) {
    return (
      <Interlude name="connecting" text={partyText(down ? 'linkDown' : 'connecting')}>
        {down && <SureButton name="close" text={partyText('closeRoom')} onSure={close} />}
      </Interlude>
    );
  }
  const refusal = link.refusal ?? own.refusal;
  return (
    <>
      <Notice name="down">{down && partyText('linkDown')}</Notice>
      <Notice name="refusal">{refusal && refusalText(refusal)}</Notice>
      <Notice name="paused">
        {update?.paused && (
          <>
            {partyText('paused')}
            <Button name="resume" primary onClick={() => link.send({ type: 'pause', on: false })}>
              {t('resume')}
            </Button>
          </>
        )}
      </Notice>
      <SharedScreen
        hosting={hosting}
        link={link}
        own={own}
        onSit={(alias) => setSeatKnock({ code, token: seatToken, alias })}
        onClose={close}
      />
    </>
  );
}
