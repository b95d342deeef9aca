// The buttons under a puzzle's board: for giving orders, and for a refutation.

import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { Button, IconButton } from '../../../kit/buttons.tsx';
import { isKeyPressedAgain, isPressedAgain } from '../../../kit/second-press.ts';
import { FULL_ENERGY } from '../../puzzle/puzzle.ts';
import { tokenOfAgent } from '../board/scene.ts';
import { t as gameText } from '../text.ts';
import { lootUnder, toggleLoot } from '../turn/by-piece.ts';
import { MoveOrSelect, type PanelProps, SendButton, StayButton, UndoButton } from '../turn/controls.tsx';
import { type TurnEditor, turnRefusal } from '../turn/editor.ts';
import type { Attempt } from './attempt-state.ts';
import { t } from './text.ts';

interface OrderControlsProps extends PanelProps {
  attempt: Attempt;
  onSend(): void;
}

export function OrderControls({ attempt, onSend, ...props }: OrderControlsProps): JSX.Element {
  const isOrdering = attempt.stage === 'ordering';
  const editor = isOrdering ? props.editor : { ...props.editor, selected: [] };
  const {
    view,
    sheet,
    selected: [piece],
  } = editor;
  if (editor.doubt !== undefined) return <MoveOrSelect {...props} node={editor.doubt} />;
  const energy = (piece && tokenOfAgent(props.scene, view.side, piece)?.energy) ?? FULL_ENERGY;
  const ordered = (piece && sheet[piece.id]?.loot) ?? 0;
  const amounts = { drop: piece?.loot, take: piece && lootUnder(view, sheet, piece) };
  return (
    <>
      <StayButton {...props} editor={editor}>
        {energy < FULL_ENERGY && (
          <>
            {' '}
            <bdi>⚡+1</bdi>
          </>
        )}
      </StayButton>
      <UndoButton {...props} />
      {view.side === 'ghosts' &&
        (['drop', 'take'] as const).map((choice) => (
          <Button
            key={choice}
            name={choice}
            disabled={!amounts[choice]}
            aria-pressed={choice === 'drop' ? ordered < 0 : ordered > 0}
            onClick={() => props.update(toggleLoot(editor, choice))}
          >
            {gameText(`order.${choice}`)} {amounts[choice] ? t.number(amounts[choice]) : ''}
          </Button>
        ))}
      <HintButton attempt={attempt} />
      <SendButton isReady={isOrdering && !turnRefusal(editor)} disabled={!isOrdering} onSend={onSend} />
    </>
  );
}

/** Each hint is counted for good, so a press that repeats the last one asks first. */
function HintButton({ attempt: { stage, editor, hint, askForHint } }: { attempt: Attempt }): JSX.Element {
  const [askedAt, setAskedAt] = useState<TurnEditor>();
  const isAsking = askedAt === editor;
  const press = (): void => {
    const isSecond = hint !== undefined && !isAsking && (isPressedAgain() || isKeyPressedAgain());
    setAskedAt(isSecond ? editor : undefined);
    if (!isSecond) askForHint();
  };
  return (
    <Button data-final name="hint" aria-live="polite" disabled={stage !== 'ordering'} onClick={press}>
      {t(isAsking ? 'hint.another' : 'hint')}
    </Button>
  );
}

export function RefutationControls({ step, showStep, tryAgain }: Attempt): JSX.Element {
  return (
    <>
      <IconButton
        repeatable
        icon="back"
        label={gameText('review.back')}
        disabled={step.number === 1}
        onClick={() => showStep(step.number - 1)}
      />
      <span class="step" role="img" aria-label={t('step', step)}>
        {Array.from({ length: step.count }, (_, index) => (
          <i key={index} class={index < step.number ? 'shown' : undefined} />
        ))}
      </span>
      <IconButton
        repeatable
        icon="forward"
        label={gameText('review.forward')}
        disabled={step.number === step.count}
        onClick={() => showStep(step.number + 1)}
      />
      <Button data-final name="retry" primary onClick={tryAgain}>
        {gameText('lesson.retry')}
      </Button>
    </>
  );
}
