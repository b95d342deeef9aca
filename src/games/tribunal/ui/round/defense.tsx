// Phases `defense` and `defenseVoting`.

import type { JSX } from 'preact';
import { useEffect, useLayoutEffect, useState } from 'preact/hooks';
import { createRandom } from '../../../kit/random.ts';
import { playSound } from '../../../kit/sound.ts';
import { presentPeople } from '../../bots/characters.ts';
import { exhibitTimes } from '../../rules/exhibits.ts';
import { type Line, lineToSend } from '../../rules/lines.ts';
import { READY_PLEAS } from '../../rules/ready-lines.ts';
import type { AccusationCount } from '../../rules/round.ts';
import { isPlaying, type RoundView, type View } from '../../rules/view.ts';
import { LineField, writingText } from '../lines/line-field.tsx';
import { Exhibits, Plea } from '../lines/line-list.tsx';
import { Face, OwlSays, Portrait } from '../shared/art.tsx';
import { GASP, KNOCKS, TICK, useReveal } from '../shared/effects.tsx';
import { Actions, Button, Prompt } from '../shared/layout.tsx';
import { aliasOf, t } from '../shared/text.ts';
import { lineAbout, useDraft, withLine } from './draft.ts';
import { LatestTitle, type PhaseProps, PlayerGrid, useLastSecond, Waiting } from './parts.tsx';

const COUNTING_MS = 2400;
const PAUSE_MS = 700;
const BEFORE_EXHIBITS_MS = 900;

/** The votes are counted one by one, the evidence is read out, and then the most accused player chooses a defence. */
export function DefensePhase(props: PhaseProps): JSX.Element {
  const { view, round, writing, secondsLeft } = props;
  const [draft, updateDraft, isSaved] = useDraft(view, props.earlier);
  const target = draft.step === 'naming' ? (draft.named ?? '') : null;
  const dispatch: PhaseProps['dispatch'] = (defense) => {
    updateDraft({ step: 'closed' });
    props.dispatch(defense);
  };
  // The count is played once, and never in the time that the accused has to answer.
  const isPast = isSaved || (secondsLeft ?? Number.POSITIVE_INFINITY) <= view.settings.timerSeconds;
  useLayoutEffect(() => updateDraft({}), []);
  const exhibits = writing?.lines ?? [];
  const counts = view.players.flatMap(({ id }) => round.tally.filter(({ player }) => player === id));
  const votes = countingOrder(counts);
  const { played, done, skip } = useReveal(
    [
      ...votes.map(() => ({ after: COUNTING_MS / Math.max(votes.length, 6), sound: TICK })),
      { after: PAUSE_MS, sound: GASP },
      ...[BEFORE_EXHIBITS_MS, ...exhibitTimes(exhibits)]
        .slice(0, -1)
        .map((after) => ({ after, sound: KNOCKS })),
    ],
    { isPast },
  );
  const isCounted = played > votes.length;
  const player = round.initialAccused ?? '';
  const isDefending = done && view.viewer === player;
  // On a small screen the exhibits push the field for the plea out of sight.
  useEffect(
    () => void document.querySelector('.line-field')?.scrollIntoView?.({ block: 'nearest' }),
    [isDefending],
  );
  const plea = lineToSend(lineAbout(draft, player));
  // No defence counts as a denial, so sending one only saves the plea.
  const savesPlea =
    view.viewer === player && plea && !isPlaying(view, target) && view.settings.defenses.includes('deny');
  useLastSecond(
    secondsLeft,
    savesPlea ? () => dispatch({ type: 'defend', player, defense: 'deny', plea }) : null,
  );
  if (target !== null && view.viewer === player) {
    return (
      <DeflectionForm
        {...props}
        dispatch={dispatch}
        player={player}
        target={target}
        plea={plea}
        onTarget={(named) => updateDraft(named === null ? { step: 'choosing' } : { named })}
      />
    );
  }

  const alias = aliasOf(view, player);
  const tie = round.tie && t(`tie.${round.tie.rule}`, { alias });
  const pleaField = isDefending && writing && (
    <LineField
      name="plea"
      label={writingText('yourPlea')}
      value={lineAbout(draft, player)}
      ready={READY_PLEAS}
      onChange={(line) => updateDraft({ ...withLine(draft, player, line), step: 'choosing' })}
    />
  );
  return (
    <>
      <Prompt text={isCounted ? t('inTheDock', { alias }) : t('votesLand')} step={view.viewer} />
      <div class={isCounted ? 'stage' : 'stage counting'}>
        <Portrait alias={isCounted ? alias : undefined} mood="worried">
          {isCounted && (
            <LatestTitle player={view.players.find(({ id }) => id === player)} texts={props.texts} />
          )}
        </Portrait>
        {isCounted && writing && exhibits.length > 0 && (
          <Exhibits view={view} writing={writing} count={played - votes.length - 1} />
        )}
        <ul class={counts.length > 6 ? 'rows tally crowded' : 'rows tally'}>
          {(isCounted ? round.tally : counts).map((count) => {
            const counted = votes.slice(0, played).filter((id) => id === count.player).length;
            const accusers = count.accusers.slice(0, counted).map((id) => aliasOf(view, id));
            const suspect = aliasOf(view, count.player);
            return (
              <li key={count.player} class={isCounted && count.player === player ? 'highlighted' : undefined}>
                <Face alias={suspect} mood={counted > 1 ? 'worried' : 'calm'} />
                <div>
                  <bdi>{suspect}</bdi>
                  <span class="accusers">
                    {accusers.map((accuser) => (
                      <Face key={accuser} alias={accuser} mood="angry" />
                    ))}
                  </span>
                  <small>{counted > 0 && t('accusedBy', { aliases: accusers })}</small>
                </div>
                <b>{t.number(counted)}</b>
              </li>
            );
          })}
        </ul>
      </div>
      {pleaField}
      {(!pleaField || tie) && (
        <OwlSays line={isCounted ? tie || (done ? t('howDoYouPlead') : writingText('readOut')) : null} />
      )}
      {!done && <Actions>{skip}</Actions>}
      {done && view.viewer !== player && <Waiting {...props} />}
      {isDefending && (
        <Actions>
          {view.settings.defenses.map((defense) => (
            <Button
              key={defense}
              name={defense}
              primary
              onClick={() =>
                defense === 'deflect'
                  ? updateDraft({ step: 'naming' })
                  : dispatch({ type: 'defend', player, defense, ...(plea && { plea }) })
              }
            >
              {t(`defense.${defense}`)}
            </Button>
          ))}
        </Actions>
      )}
    </>
  );
}

/** Who receives each vote: everyone's first, then everyone's second, so that the leader emerges last. */
function countingOrder(counts: AccusationCount[]): string[] {
  return counts
    .flatMap(({ player, accusers }) => accusers.map((_, nth) => ({ player, nth })))
    .sort((a, b) => a.nth - b.nth)
    .map(({ player }) => player);
}

interface DeflectionFormProps extends PhaseProps {
  player: string;
  /** Empty until someone is picked. */
  target: string;
  plea?: Line;
  /** Null goes back to the choice of defence. */
  onTarget(target: string | null): void;
}

/** The accused picks whom to blame. */
function DeflectionForm({
  view,
  texts,
  dispatch,
  player,
  target,
  plea,
  onTarget,
  secondsLeft,
}: DeflectionFormProps): JSX.Element {
  const isPicked = isPlaying(view, target);
  const blame = (): void =>
    dispatch({ type: 'defend', player, defense: 'deflect', target, ...(plea && { plea }) });
  useLastSecond(secondsLeft, isPicked ? blame : null);
  return (
    <>
      <Prompt text={t('deflectPrompt')} />
      <PlayerGrid
        view={view}
        texts={texts}
        marked={[target]}
        tag={t('pointing')}
        mood="angry"
        onPick={onTarget}
        without={player}
      />
      <OwlSays line={t('deflectHint')} />
      <Actions>
        <Button name="back" onClick={() => onTarget(null)}>
          {t('back')}
        </Button>
        <Button name="blame" primary disabled={!isPicked} onClick={blame}>
          {t('defense.deflect')}
        </Button>
      </Actions>
    </>
  );
}

/** The accused has pointed at someone else, and the rest decide which of the two it was. */
export function DefenseVotingPhase(props: PhaseProps): JSX.Element {
  const { view, round, dispatch, writing } = props;
  const [changing, setChanging] = useState(false);
  useEffect(() => playSound(GASP), []);
  const alias = aliasOf(view, round.initialAccused);
  const target = aliasOf(view, round.target);
  const deflects = t('deflects', { alias, target });
  const line = defenseLine(view, round);
  const voter = view.players.find(
    ({ id, playing }) => playing && id === view.viewer && id !== round.initialAccused,
  );
  const deciding = voter && (changing || !round.ownJudgement);
  const judge = (player: string, accept: boolean): void => {
    setChanging(false);
    dispatch({ type: 'judge', player, accept });
  };
  return (
    <>
      <Prompt
        text={props.prompt ?? deflects}
        spoken={`${deflects} ${props.prompt ?? line}`}
        step={deciding}
      />
      <div class="deflection">
        <p class="bubble defense-line">{line}</p>
        <Plea view={view} writing={writing} />
        <Portrait alias={alias} mood="smug" />
        <b class="shout">{t('objection')}</b>
        <Portrait alias={target} mood="angry" />
      </div>
      <OwlSays line={t('judgeHint', { target })} />
      {deciding ? (
        <JudgementButtons
          key={voter.id}
          view={view}
          round={round}
          onJudge={(accept) => judge(voter.id, accept)}
        />
      ) : (
        <Waiting {...props} onChange={voter && (() => setChanging(true))} />
      )}
    </>
  );
}

interface JudgementButtonsProps extends Pick<PhaseProps, 'view' | 'round'> {
  onJudge(accept: boolean): void;
}

/**
 * A mouse pointer stays where it clicked, for the next person to see. So where there is one, each juror gets the two
 * choices in a random order.
 */
function JudgementButtons({ view, round, onJudge }: JudgementButtonsProps): JSX.Element {
  const [choices] = useState(() => {
    const isWatched = presentPeople(view).length > 1 && window.matchMedia?.('(any-hover: hover)').matches;
    return isWatched && Math.random() < 0.5 ? [true, false] : [false, true];
  });
  return (
    <Actions>
      {choices.map((accept) => (
        <Button
          key={accept}
          name={accept ? 'accept' : 'reject'}
          data-secret
          primary
          onClick={() => onJudge(accept)}
        >
          {t('itWas', { alias: aliasOf(view, accept ? round.target : round.initialAccused) })}
        </Button>
      ))}
    </Actions>
  );
}

const LINE_VARIANTS = ['a', 'b', 'c', 'd', 'e', 'f'] as const;

/**
 * What the accused says. It is the same on every screen, and is repeated only after all the other variants.
 */
export function defenseLine(view: View, round: RoundView): string {
  const { defense, target, number } = round;
  const used = view.history.filter((past) => past.number < number && past.defense === defense).length;
  const order = createRandom((view.history[0] ?? round).caseId).shuffle(LINE_VARIANTS);
  return t(`plea.${defense ?? 'deny'}.${order[used % order.length] ?? 'a'}`, {
    alias: aliasOf(view, target),
  });
}
