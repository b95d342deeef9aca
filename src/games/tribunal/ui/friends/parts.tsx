// What the screens of a trial share.

import type { JSX } from 'preact';
import type { CaseTexts } from '../../case-texts.ts';
import type { WrittenCase } from '../../rules/lines.ts';
import type { TrialLine } from '../../trial/lines.ts';
import { DECIDING_PHASES, type Intent } from '../../trial/moves.ts';
import type { CaseView, TrialPlayer, TrialView } from '../../trial/view.ts';
import { CaseCard } from '../lines/exhibit.tsx';
import type { PageWriting } from '../lines/line-list.tsx';
import { Face, type Mood } from '../shared/art.tsx';
import { Button } from '../shared/layout.tsx';
import { TitleList } from '../titles/titles.tsx';
import type { Progress } from './saves.ts';
import { aliasIn, carriedTitles, trialText } from './text.ts';

export interface TrialProps {
  view: TrialView;
  texts: CaseTexts;
  send(move: Intent): void;
  progress: Progress;
  updateProgress(change: Partial<Progress>): void;
}

const STAGES = [...DECIDING_PHASES, 'finished'] as const;

/** The way from the accusations to the verdicts, with the present stage marked. */
export function Stages({ phase }: Pick<TrialView, 'phase'>): JSX.Element {
  return (
    <ol class="stages">
      {STAGES.map((stage) => (
        <li key={stage} aria-current={stage === phase ? 'step' : undefined}>
          {trialText(`stage.${stage}`)}
        </li>
      ))}
    </ol>
  );
}

const MOODS: Record<TrialPlayer['attendance'], Mood> = {
  awaited: 'worried',
  done: 'smug',
  closedOut: 'angry',
  left: 'calm',
  outOfTime: 'calm',
  bot: 'calm',
};

/** The players with their earlier titles and, once the trial is open, whether each is waited for. */
export function Members({
  players,
  viewer,
  phase,
}: Pick<TrialView, 'players' | 'viewer' | 'phase'>): JSX.Element {
  return (
    <ul class="rows members">
      {players.map((player) => {
        const { id, alias, attendance } = player;
        const showsAttendance = phase !== 'setUp' || ['left', 'outOfTime', 'bot'].includes(attendance);
        return (
          <li key={id} class={id === viewer ? 'highlighted' : undefined}>
            <Face alias={alias} mood={showsAttendance ? MOODS[attendance] : 'happy'} />
            <div>
              <bdi>{alias}</bdi>
              {showsAttendance && (
                <small data-attendance={attendance}>{trialText(`attendance.${attendance}`)}</small>
              )}
              <TitleList titles={carriedTitles(player)} />
            </div>
          </li>
        );
      })}
    </ul>
  );
}

/** Says what a close has done to the viewer's answers. Draws nothing if it has done nothing to them. */
export function CloseNotice({ view }: Pick<TrialProps, 'view'>): JSX.Element | null {
  const close = view.closes.find(({ without }) => without.includes(Number(view.viewer)));
  if (!close && !view.hasVoidAnswer) return null;
  return (
    <p class="close-notice paper" role="status">
      {close
        ? trialText('closedOut', { alias: aliasIn(view, String(close.by)) })
        : `${trialText('voided')} ${view.due.length > 0 ? trialText('answerAgain') : ''}`}
    </p>
  );
}

interface OfferedCasesProps {
  cases: readonly WrittenCase[];
  /** The button under each case. Without it, they are only shown. */
  action?: { label: string; onPress(own: WrittenCase): void };
}

/** Cases that were typed for a rematch which gave way to this one. */
export function OfferedCases({ cases, action }: OfferedCasesProps): JSX.Element | null {
  if (cases.length === 0) return null;
  return (
    <>
      <p class="offered">{trialText(action ? 'spare' : 'spareKept')}</p>
      {cases.map((own) => (
        <CaseCard key={own.text} {...own}>
          {action && (
            // The buttons change sides as a case leaves the list, so a second tap cannot take the next one.
            <span class={cases.length % 2 ? 'two-places odd' : 'two-places'}>
              <Button name="offeredCase" onClick={() => action.onPress(own)}>
                {action.label}
              </Button>
            </span>
          )}
        </CaseCard>
      ))}
    </>
  );
}

/** A case's lines, as the screen of a round in this phase takes them. */
export function writingOf(
  { id, own, lines }: CaseView,
  phase: string,
  send: TrialProps['send'],
): PageWriting {
  return {
    caseCount: 0,
    caseIds: own ? [id] : [],
    // The plea comes after the exhibits have been read.
    lines: lines.filter(({ kind }) => phase !== 'defense' || kind === 'evidence'),
    isApplauseOpen: false,
    // The opener chose the cases, and no move of a trial strikes one.
    areCasesFixed: true,
    control: controlOf(lines, send),
  };
}

/** Lets the closer strike out any of these lines. Nobody else gets a control. */
export function controlOf(lines: readonly TrialLine[], send: TrialProps['send']): PageWriting['control'] {
  if (!lines.some(({ strike }) => strike)) return undefined;
  return (action) => {
    const move = action.type === 'strikeLine' && lines.find(({ id }) => id === action.line)?.strike;
    if (move) send(move);
  };
}
