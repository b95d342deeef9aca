import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { people } from '../../bots/people.ts';
import type { CaseTexts } from '../../cases/texts.ts';
import type { Action } from '../../rules/action.ts';
import { Court, NextCase } from '../../ui/court/court.tsx';
import { Button } from '../../ui/screen.tsx';
import { aliasOf, t } from '../../ui/text.ts';
import { partyText } from '../text.ts';
import { useSecondsLeft } from '../use-link.ts';
import { seatView, type TableView } from '../wire.ts';
import { GavelTools } from './gavel-tools.tsx';
import { Backstage } from './lobby.tsx';
import type { RoomProps } from './room-props.ts';

interface BenchProps extends RoomProps {
  texts: CaseTexts;
  comment: string | null;
}

/** The rounds. A host who plays here votes behind a button, and the screen shows nothing of it afterwards. */
export function Bench({ texts, comment, ...props }: BenchProps): JSX.Element {
  const { hosting, link, own } = props;
  const { step, view: table } = link.update;
  const { game } = table;
  const [backstage, setBackstage] = useState(false);
  const [secretStep, setSecretStep] = useState<number>();
  const secondsLeft = useSecondsLeft(link);
  if (backstage) return <Backstage {...props} onBack={() => setBackstage(false)} />;

  const seat = own.update?.seat ?? null;
  const hand = own.update?.step === step ? own.update.hand : null;
  const secret = secretStep === step;
  // A defence is made in the open, and bots do not peek.
  const open =
    game.phase === 'defense' ? game.waitingFor[0] === seat : people(game).every((id) => id === seat);
  const view = secret || open ? seatView({ ...link.update, seat, hand }) : game;
  const hide = (): void => setSecretStep(undefined);
  const decide = (action: Action): void => {
    own.act(action);
    hide();
  };

  const actions = (): JSX.Element | null => {
    if (game.phase === 'scoring') {
      const ready = { count: table.ready.length, total: people(game).length };
      return (
        <>
          {ready.count > 0 && <p>{partyText('readyCount', ready)}</p>}
          <NextCase view={game} dispatch={link.act} />
        </>
      );
    }
    if (seat === null || secret || open) return silence(table);
    if (game.waitingFor.includes(seat)) {
      return (
        <>
          <p>{partyText('turnAway', { alias: aliasOf(game, seat) })}</p>
          <Button name="takeUp" primary onClick={() => setSecretStep(step)}>
            {partyText('voteSecretly')}
          </Button>
        </>
      );
    }
    if (!game.currentRound?.voted.includes(seat)) return silence(table);
    return (
      <>
        {silence(table) ?? <p>{t('waitingVotes', { count: game.waitingFor.length })}</p>}
        <Button name="change" onClick={() => setSecretStep(step)}>
          {t('changeVote')}
        </Button>
      </>
    );
  };

  const tools = secret ? (
    <Button name="hide" onClick={hide}>
      {partyText('hide')}
    </Button>
  ) : (
    <GavelTools link={link} code={hosting.code} onRoom={() => setBackstage(true)} />
  );
  return (
    <Court
      view={view}
      texts={texts}
      dispatch={decide}
      comment={comment}
      secondsLeft={secondsLeft}
      tools={tools}
    >
      {actions()}
    </Court>
  );
}

/** Names those who are waited for and have no signal, so that someone can nudge them. */
function silence({ game, offline }: TableView): JSX.Element | null {
  const aliases = game.waitingFor.filter((id) => offline.includes(id)).map((id) => aliasOf(game, id));
  return aliases.length > 0 ? <p>{partyText('noSignalFrom', { aliases })}</p> : null;
}
