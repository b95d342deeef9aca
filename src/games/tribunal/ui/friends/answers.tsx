// A member answers each case that waits for them on the game's own screens, and then sends all at once.

import type { JSX } from 'preact';
import { language } from '../../../kit/context.ts';
import { lineText } from '../../line-texts.ts';
import type { Decision, Evidence } from '../../rules/lines.ts';
import { type Answer, answerMoves, type DecidingPhase } from '../../trial/moves.ts';
import type { CaseView, TrialView } from '../../trial/view.ts';
import { isHalfMade } from '../round/draft.ts';
import type { PhaseProps } from '../round/parts.tsx';
import { RoundScreen } from '../round/round-screen.tsx';
import { CategoryIcon, OwlSays } from '../shared/art.tsx';
import { Actions, Button, Prompt, Screen } from '../shared/layout.tsx';
import { HowToPlay } from '../shared/lobby-parts.tsx';
import { t } from '../shared/text.ts';
import { CloseNotice, Members, Stages, type TrialProps, writingOf } from './parts.tsx';
import { aliasIn, trialText } from './text.ts';

interface Question {
  /** It changes if a close changes the charge, so that an answer to the old one is not sent. */
  key: string;
  asked: CaseView;
  answer?: Answer;
  /** It has an answer, and no change to it is half made. */
  isReady: boolean;
}

interface AnswerProps extends TrialProps {
  phase: DecidingPhase;
}

export function AnswerScreens(props: AnswerProps): JSX.Element {
  const { view, phase, texts, send, progress, updateProgress } = props;
  const questions = view.cases
    .filter((_, index) => view.due.includes(index))
    .map((asked): Question => {
      const key = JSON.stringify([phase, asked.charge]);
      const answer = progress.answers[key];
      return { key, asked, answer, isReady: answer !== undefined && !isHalfMade(asked.now) };
    });
  const current = questions.find(({ key }) => key === progress.question);
  if (!current) return <CaseList {...props} questions={questions} />;

  const keep: PhaseProps['dispatch'] = (action) => {
    if (!('player' in action)) return;
    const next = questions.find((other) => other !== current && !other.isReady);
    const answers = { ...progress.answers, [current.key]: answerOf(action, current.asked) };
    updateProgress({ answers, question: next?.key ?? null });
  };
  return (
    <RoundScreen
      key={current.key}
      view={current.asked.now}
      texts={texts}
      writing={{ ...writingOf(current.asked, phase, send), evidenceNote: unreadNote(props) }}
      earlier={current.answer && decisionOf(current.answer, view.viewer)}
      dispatch={keep}
      isSideBySide
      tools={
        <Button name="allCases" onClick={() => updateProgress({ question: null })}>
          {trialText('allCases')}
        </Button>
      }
    />
  );
}

/** Evidence is marked as fit to show at the end only if this stood above its field, and above Send. */
function unreadNote({ phase, progress }: AnswerProps): string | undefined {
  return phase === 'caseVoting' && progress.showsUnread ? trialText('unreadNote') : undefined;
}

function answerOf(action: Decision, { charge, now }: CaseView): Answer {
  if (action.type === 'judge')
    return { ...charge, target: now.currentRound?.target ?? '', accept: action.accept };
  if (action.type === 'vote') {
    const { accused, prediction, evidence = [] } = action;
    return { case: charge.case, accused, prediction, evidence };
  }
  const { type, player, ...defense } = action;
  return { ...charge, ...defense };
}

function decisionOf(answer: Answer, player: string): Decision {
  if ('prediction' in answer) return { ...answer, type: 'vote', player };
  return 'accept' in answer ? { ...answer, type: 'judge', player } : { ...answer, type: 'defend', player };
}

function linesIn(answer?: Answer): Evidence[] {
  if (answer && 'evidence' in answer) return answer.evidence;
  return answer && 'plea' in answer && answer.plea ? [{ about: answer.accused, line: answer.plea }] : [];
}

/** The cases that wait for the viewer, each with the answer that they have ready. */
function CaseList({ questions, ...props }: AnswerProps & { questions: Question[] }): JSX.Element {
  const { view, phase, texts, send, updateProgress } = props;
  const answers = questions.flatMap(({ answer }) => answer ?? []);
  const next = questions.find(({ isReady }) => !isReady);
  const note = answers.some((answer) => linesIn(answer).length > 0) ? unreadNote(props) : undefined;
  const sendAll = (): void => {
    const ofBallot = { opener: view.opener, ...(note && { showsUnread: true }) };
    for (const move of answerMoves(phase, answers, ofBallot)) send(move);
    updateProgress({ answers: {} });
  };
  return (
    <Screen name="cases">
      <Stages phase={phase} />
      <Prompt text={trialText(next ? `summons.${phase}` : 'review')} />
      <CloseNotice view={view} />
      {note && <small class="hint">{note}</small>}
      <div class="columns">
        <ol class="case-list">
          {questions.map(({ key, asked, answer }) => (
            <li key={key}>
              <Button name="openCase" class="paper" onClick={() => updateProgress({ question: key })}>
                <CategoryIcon category={asked.category} />
                <span>
                  <b dir="auto">{texts.text(asked.id)}</b>
                  {answer && <small class="answer">{answerText(view, answer)}</small>}
                  {linesIn(answer).map(({ about, line }) => (
                    <small key={about}>
                      <q dir="auto">{lineText(line, language)}</q>
                    </small>
                  ))}
                </span>
              </Button>
            </li>
          ))}
        </ol>
        <div class="settings">
          <Members {...view} />
          <HowToPlay aboutBots={false} />
        </div>
      </div>
      <OwlSays line={trialText(next ? 'howItGoes' : 'changeHint')} />
      <Actions>
        {next ? (
          <Button name="begin" primary onClick={() => updateProgress({ question: next.key })}>
            {trialText(answers.length > 0 ? 'next' : 'begin')}
          </Button>
        ) : (
          <Button name="send" primary onClick={sendAll}>
            {trialText('send')}
          </Button>
        )}
      </Actions>
    </Screen>
  );
}

function answerText(view: TrialView, answer: Answer): string {
  if ('prediction' in answer) {
    const aliases = answer.accused.map((id) => aliasIn(view, id));
    return trialText('yourVote', { aliases, alias: aliasIn(view, answer.prediction) });
  }
  if ('accept' in answer)
    return t('itWas', { alias: aliasIn(view, answer.accept ? answer.target : answer.accused) });
  const defense = t(`defense.${answer.defense}`);
  return 'target' in answer ? `${defense}: ${t('itWas', { alias: aliasIn(view, answer.target) })}` : defense;
}
