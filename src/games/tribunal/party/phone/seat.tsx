import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { language } from '../../../kit/context.ts';
import { people } from '../../bots/people.ts';
import { caseTexts } from '../../cases/texts.ts';
import { builtInComment } from '../../commentary/remark.ts';
import type { View } from '../../rules/view.ts';
import { Face } from '../../ui/art/face.tsx';
import { Court } from '../../ui/court/court.tsx';
import { Ending } from '../../ui/ending/ending.tsx';
import { Actions, Button, Prompt, Screen } from '../../ui/screen.tsx';
import { HowToPlay } from '../../ui/setup/how-to-play.tsx';
import { Roster } from '../../ui/setup/roster.tsx';
import { aliasOf, t } from '../../ui/text.ts';
import { Interlude } from '../interlude.tsx';
import { partyText } from '../text.ts';
import { type Joined, useSecondsLeft } from '../use-link.ts';
import { seatView } from '../wire.ts';
import { phoneText } from './text.ts';

const BUZZ_MS = 80;
const MOST_NAMED = 3;

interface SeatProps {
  link: Joined;
  code: string;
  /** Leaves without a goodbye, when there is nobody to hear one. */
  onGiveUp(): void;
}

/** The game in any phase, as this phone's player or watcher sees it. */
export function Seat({ link, code, onGiveUp }: SeatProps): JSX.Element {
  const { seat, step, view: table } = link.update;
  const view = seatView(link.update);
  const secondsLeft = useSecondsLeft(link);
  const [leaving, setLeaving] = useState(false);
  useEffect(() => {
    // A browser refuses to buzz a page that nobody has touched.
    if (seat && view.waitingFor.includes(seat) && navigator.userActivation?.hasBeenActive)
      navigator.vibrate?.(BUZZ_MS);
  }, [step]);

  if (leaving) {
    return (
      <Interlude name="leaving" text={phoneText('exitAsk')} detail={<p>{phoneText('exitHint')}</p>}>
        <Button name="leave" onClick={() => (link.down ? onGiveUp() : link.send({ type: 'leave' }))}>
          {phoneText('exit')}
        </Button>
        <Button name="stay" primary onClick={() => setLeaving(false)}>
          {phoneText('stay')}
        </Button>
      </Interlude>
    );
  }
  const exit = (
    <Button name="exit" onClick={() => setLeaving(true)}>
      {phoneText('exit')}
    </Button>
  );
  if (view.phase === 'lobby') return <Foyer view={view} code={code} exit={exit} />;

  const texts = caseTexts(language, table.packCases);
  const comment = table.quote?.language === language ? table.quote.line : builtInComment(view, language);
  if (view.phase === 'finished') {
    return (
      <Ending view={view} texts={texts} comment={comment}>
        <p>{phoneText(seat ? 'awaitRematch' : 'watching')}</p>
        {exit}
      </Ending>
    );
  }
  return (
    <Court
      view={view}
      texts={texts}
      dispatch={link.act}
      comment={comment}
      secondsLeft={secondsLeft}
      tools={exit}
    >
      {seat === null ? (
        <p>{phoneText('watching')}</p>
      ) : (
        view.phase === 'scoring' && <Ready link={link} seat={seat} />
      )}
    </Court>
  );
}

function Ready({ link, seat }: { link: Joined; seat: string }): JSX.Element {
  const { game, ready } = link.update.view;
  if (!ready.includes(seat)) {
    return (
      <Button name="ready" primary onClick={() => link.act({ type: 'ready' })}>
        {phoneText('ready')}
      </Button>
    );
  }
  const seated = people(game);
  const aliases = seated.filter((id) => !ready.includes(id)).map((id) => aliasOf(game, id));
  if (aliases.length > MOST_NAMED)
    return <p>{partyText('readyCount', { count: ready.length, total: seated.length })}</p>;
  // With everyone ready, only a lack of players holds the next round back.
  return <p>{aliases.length > 0 ? t('waitingFor', { aliases }) : t('tooFewPresent')}</p>;
}

function Foyer({ view, code, exit }: { view: View; code: string; exit: JSX.Element }): JSX.Element {
  const alias = aliasOf(view, view.viewer);
  return (
    <Screen name="lobby">
      <div class="strip">
        <span>{partyText('room', { code })}</span>
        {exit}
      </div>
      <div class="interlude">
        {alias && <Face alias={alias} mood="happy" />}
        <Prompt text={alias ? phoneText('seated', { alias }) : phoneText('gallery')} />
      </div>
      <HowToPlay />
      <Roster players={view.players} />
      <Actions>
        <p>{phoneText(alias ? 'awaitStart' : 'watching')}</p>
      </Actions>
    </Screen>
  );
}
