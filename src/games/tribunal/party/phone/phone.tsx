import './phone.css';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import * as v from 'valibot';
import { openSave } from '../../../kit/saves.ts';
import { Button } from '../../ui/screen.tsx';
import { t } from '../../ui/text.ts';
import { Interlude } from '../interlude.tsx';
import { newToken } from '../link.ts';
import { Notice } from '../notice.tsx';
import { partyText } from '../text.ts';
import { isJoined, type Knock, useLink } from '../use-link.ts';
import { JoinForm } from './join-form.tsx';
import { Seat } from './seat.tsx';
import { explain } from './text.ts';

const PassSchema = v.object({ code: v.string(), token: v.string(), alias: v.string() });
type Pass = v.InferOutput<typeof PassSchema>;

const save = openSave({ name: 'pass', version: 1, schema: PassSchema });

/** Where this phone last asked to sit. The tab's history holds it too, for a browser with storage switched off. */
function lastPass(): Pass | null {
  return save.load() ?? (v.is(PassSchema, history.state) ? history.state : null);
}

/** The whole of a phone's page: back to its seat if it has one, or else the form that asks for one. */
export function Phone(): JSX.Element {
  const scanned = location.pathname.replaceAll('/', '').toUpperCase();
  const [pass, setPass] = useState(lastPass);
  const [knock, setKnock] = useState<Knock | null>(() =>
    pass && [pass.code, ''].includes(scanned) ? { code: pass.code, token: pass.token } : null,
  );
  const link = useLink(location.host, knock);
  const { bye, down, refusal } = link;

  const join = (code: string, alias: string): void => {
    const asked = { code, alias, token: lastPass()?.token ?? newToken() };
    save.store(asked);
    // Without the scanned code in it, a reload of this address leads to the room that was asked for.
    history.replaceState(asked, '', code === scanned ? location.href : `/${location.search}`);
    setPass(asked);
    setKnock(asked);
  };

  if (isJoined(link)) {
    return (
      <>
        <Notice name="down">{down && partyText('linkDown')}</Notice>
        <Notice name="refusal">{refusal && explain(refusal)}</Notice>
        <Notice name="paused">{link.update.paused && partyText('paused')}</Notice>
        <Seat link={link} code={knock?.code ?? ''} onGiveUp={() => setKnock(null)} />
      </>
    );
  }
  if (knock && !bye && (down || knock.alias === undefined)) {
    return (
      <Interlude
        name="connecting"
        text={refusal ? explain(refusal) : partyText(down ? 'linkDown' : 'connecting')}
      >
        <Button name="back" onClick={() => setKnock(null)}>
          {t('back')}
        </Button>
      </Interlude>
    );
  }
  // Last week's room is no news to someone who has just typed the bare address.
  const isStale = bye === 'noRoom' && !scanned && knock?.alias === undefined;
  const isOver = isStale || bye === 'closed' || bye === 'idle';
  return (
    <JoinForm
      code={isOver ? '' : scanned || (pass?.code ?? '')}
      alias={pass?.alias ?? ''}
      refusal={isStale || bye === 'noSeat' ? null : bye}
      onJoin={join}
    />
  );
}
