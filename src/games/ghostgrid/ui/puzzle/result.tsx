// A solved puzzle: the tries, the streak, a line to copy that spoils nothing, publishing, and where to go next.

import type { JSX } from 'preact';
import { useRef, useState } from 'preact/hooks';
import { Button } from '../../../kit/buttons.tsx';
import { localDay } from '../../../kit/days.ts';
import { ideaOf } from '../../puzzle/book.ts';
import { addDays } from '../../puzzle/calendar.ts';
import type { Side } from '../../rules/game.ts';
import { Figure } from '../art.tsx';
import { t as gameText } from '../text.ts';
import type { Attempt } from './attempt-state.ts';
import { type DayProgress, loadDays, streakOf } from './progress.ts';
import { squaresOf } from './slips.ts';
import { t } from './text.ts';

export function triesText({ wrongTurns, hints }: DayProgress): string {
  const tries = t('tries', { count: wrongTurns + 1 });
  return hints > 0 ? `${tries} · ${t('hints', { count: hints })}` : tries;
}

function lineToCopy(day: string, side: Side, progress: DayProgress): string {
  return `Ghost Grid ${day} ${side === 'ghosts' ? '👻' : '🛡️'} ${squaresOf(progress)} ${triesText(progress)}`;
}

interface ResultProps {
  day: string;
  attempt: Attempt;
}

export function Result({ day, attempt: { progress, puzzle } }: ResultProps): JSX.Element {
  const streak = streakOf(loadDays());
  return (
    <>
      <Figure of={puzzle.side} />
      <p class="headline">{triesText(progress)}</p>
      {progress.solved === 'onTime' && streak > 0 && <p class="streak">{t('streak', { count: streak })}</p>}
      <p class="idea">
        <b>{t('result.idea')}</b> {t(`idea.${ideaOf(day)}`)}
      </p>
      <LineToCopy line={lineToCopy(day, puzzle.side, progress)} />
      {day === localDay() && <p class="hint">{t('result.tomorrow')}</p>}
      {progress.solved === 'late' && <p class="hint">{t('result.past')}</p>}
    </>
  );
}

export function ResultActions({ day, attempt, onArchive }: ResultProps & { onArchive(): void }): JSX.Element {
  return (
    <>
      {attempt.progress.solved === 'onTime' && <PublishForm day={day} progress={attempt.progress} />}
      <Button data-final name="restart" onClick={attempt.restart}>
        {gameText('free.again')}
      </Button>
      <Button data-final name="archive" onClick={onArchive}>
        {t('archive')}
      </Button>
    </>
  );
}

/** The module's shell lists the recent days whose result is published. Without that list, nothing can be published. */
function PublishForm({ day, progress }: { day: string; progress: DayProgress }): JSX.Element | null {
  const published = (frameElement as HTMLElement | null)?.dataset.puzzleDays;
  if (published === undefined || day < addDays(localDay(), -1)) return null;
  if (published.split(' ').includes(day)) {
    return (
      <p class="submitted">
        {t('publish.done')}{' '}
        <a href="/games" target="_top">
          {t('publish.see')}
        </a>
      </p>
    );
  }
  const fields = {
    game: document.documentElement.dataset.game,
    day,
    tries: progress.wrongTurns + 1,
    hints: progress.hints,
  };
  return (
    <form method="POST" action="/games/submit-puzzle" target="_top">
      {Object.entries(fields).map(([name, value]) => (
        <input key={name} type="hidden" name={name} value={value} />
      ))}
      <button type="submit" name="publish" class="primary">
        {t('publish')}
      </button>
    </form>
  );
}

function LineToCopy({ line }: { line: string }): JSX.Element {
  const text = useRef<HTMLParagraphElement>(null);
  const [outcome, setOutcome] = useState<'copy.done' | 'copy.selected'>();
  const copy = async (): Promise<void> => {
    try {
      await navigator.clipboard.writeText(line);
      setOutcome('copy.done');
    } catch {
      // A page that is served over plain HTTP has no clipboard, so the player copies the selection.
      getSelection()?.selectAllChildren(text.current as Node);
      setOutcome('copy.selected');
    }
  };
  return (
    <div class="line-to-copy">
      <p ref={text}>{line}</p>
      <Button name="copy" aria-live="polite" onClick={copy}>
        {t(outcome ?? 'copy')}
      </Button>
    </div>
  );
}
