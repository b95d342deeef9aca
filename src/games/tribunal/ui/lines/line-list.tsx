// The lines that have been read out, with applause for those who may give it and a way for the host to strike one.

import type { JSX } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { announce } from '../../../kit/announce.ts';
import { Icon } from '../../../kit/buttons.tsx';
import { language } from '../../../kit/context.ts';
import { playSound } from '../../../kit/sound.ts';
import { askFirst } from '../../../kit/undo.tsx';
import type { WritingControl } from '../../engine/engine.ts';
import type { WritingHand, WritingView } from '../../engine/writing-view.ts';
import { lineText } from '../../line-texts.ts';
import { authorsOf, canStrike, mostApplauded, type ShownLine } from '../../rules/applause.ts';
import type { View } from '../../rules/view.ts';
import { FANFARE, TICK } from '../shared/effects.tsx';
import { Button } from '../shared/layout.tsx';
import { aliasOf } from '../shared/text.ts';
import { Applause, Exhibit, exhibitLabel } from './exhibit.tsx';
import { writingText } from './line-field.tsx';

/** What a page knows of the players' writing, and what it may do about it. */
export interface PageWriting extends WritingView {
  /** The viewer's secrets. */
  hand?: WritingHand;
  /** Without it, this page cannot applaud. */
  applaud?(lineId: string): void;
  /** Several people applaud on this page, with a press each. */
  isShowOfHands?: boolean;
  /** `control` strikes lines, and no case. */
  areCasesFixed?: boolean;
  /** What else becomes of evidence. It stands above the fields. */
  evidenceNote?: string;
  /** On the host's page only. */
  control?(action: WritingControl): void;
}

interface StrikeButtonProps {
  control: PageWriting['control'];
  /** The id of a line, or else of a written case. */
  line?: string;
  caseId?: string;
}

/** It asks first, because the words are then gone for good. Draws nothing but on the host's page. */
export function StrikeButton({ control, line, caseId = '' }: StrikeButtonProps): JSX.Element | null {
  if (!control) return null;
  const strike = async (): Promise<void> => {
    if (!(await askFirst(writingText('strikeAsk'), writingText('strike')))) return;
    const words = { text: writingText('struckCase'), title: writingText('struckTitle') };
    control(line ? { type: 'strikeLine', line } : { type: 'strikeCase', id: caseId, ...words });
  };
  return (
    <Button
      name="strike"
      class="strike"
      label={writingText('strike')}
      title={writingText('strike')}
      onClick={strike}
    >
      <Icon name="close" />
    </Button>
  );
}

interface LineCardProps extends Pick<PageWriting, 'control'> {
  view: View;
  shown: ShownLine;
  /** Without it, the line is labelled by whom it is about. */
  label?: string;
  isBest?: boolean;
  /** Replaces the count of its applause. */
  children?: JSX.Element | false;
}

export function LineCard({ view, shown, label, isBest, control, children }: LineCardProps): JSX.Element {
  const { id, kind, about, line, applause } = shown;
  const subject = writingText(kind === 'plea' ? 'pleaOf' : 'evidenceAgainst', {
    alias: aliasOf(view, about),
  });
  return (
    <Exhibit
      label={label ?? subject}
      line={line}
      authors={kind === 'evidence' || isBest ? authorAliases(view, shown) : []}
      isBest={isBest}
    >
      {children || <Applause count={applause} />}
      {canStrike(shown) && <StrikeButton control={control} line={id} />}
    </Exhibit>
  );
}

function authorAliases(view: View, shown: ShownLine): string[] {
  return authorsOf(shown).map((id) => aliasOf(view, id));
}

function spoken(label: string, { line }: ShownLine): string {
  return `${label}. ${line ? lineText(line, language) : writingText('struck')}`;
}

interface RoundLinesProps {
  view: View;
  writing: PageWriting;
}

/** The first `count` exhibits. Each new one is brought into sight, and said to a screen reader. */
export function Exhibits({ view, writing, count }: RoundLinesProps & { count: number }): JSX.Element {
  const list = useRef<HTMLOListElement>(null);
  const announced = useRef(0);
  const exhibits = writing.lines.slice(0, count);
  useLayoutEffect(() => {
    const unsaid = exhibits
      .map((shown, index) => spoken(exhibitLabel(index), shown))
      .slice(announced.current);
    if (unsaid.length > 0) announce(unsaid.join(' '));
    // Those that a skip brings all at once are read from the top.
    if (unsaid.length === 1) list.current?.lastElementChild?.scrollIntoView?.({ block: 'nearest' });
    announced.current = count;
  }, [count]);
  return (
    <ol class="lines" ref={list}>
      {exhibits.map((shown, index) => (
        <li key={shown.id}>
          <LineCard view={view} shown={shown} label={exhibitLabel(index)} control={writing.control} />
        </li>
      ))}
    </ol>
  );
}

/** The plea of the accused, if they made one. */
export function Plea({ view, writing }: { view: View; writing?: PageWriting }): JSX.Element | null {
  const plea = writing?.lines.find(({ kind }) => kind === 'plea');
  const text = plea?.line && lineText(plea.line, language);
  useLayoutEffect(() => void (text && announce(text)), [text]);
  return plea ? <LineCard view={view} shown={plea} control={writing?.control} /> : null;
}

/** The round's lines, to applaud. Once the applause is counted, only the best remain, with their authors. */
export function ApplauseList({ view, writing }: RoundLinesProps): JSX.Element {
  const { lines, hand, isApplauseOpen, isShowOfHands, control } = writing;
  // A watcher has no hand, so only the page knows their choice.
  const [pressed, setPressed] = useState<string>();
  const best = isApplauseOpen ? [] : mostApplauded(lines, ({ applause }) => applause);
  if (best.length > 0)
    return <BestLines view={view} lines={best} label={writingText('bestLine')} control={control} />;

  const applaud = isApplauseOpen ? writing.applaud : undefined;
  const canApplaud = ({ id, line }: ShownLine): boolean => line !== null && !hand?.lineIds.includes(id);
  const button = (shown: ShownLine): JSX.Element | false => {
    if (!applaud || !shown.line) return false;
    if (!canApplaud(shown)) return <small class="yours">{writingText('yours')}</small>;
    const press = (): void => {
      playSound(TICK);
      setPressed(shown.id);
      applaud(shown.id);
    };
    const isChosen = isShowOfHands ? undefined : shown.id === (hand ? hand.applauded : pressed);
    return (
      <Applause count={shown.applause} pressed={isChosen} isShowOfHands={isShowOfHands} onApplaud={press} />
    );
  };
  return (
    <section class="lines">
      {isApplauseOpen && lines.some(canApplaud) && (
        <h3>{writingText(isShowOfHands ? 'showOfHands' : 'applaudOne')}</h3>
      )}
      {lines.map((shown, index) => (
        <LineCard
          key={shown.id}
          view={view}
          shown={shown}
          label={shown.kind === 'evidence' ? exhibitLabel(index) : undefined}
          control={control}
        >
          {button(shown)}
        </LineCard>
      ))}
    </section>
  );
}

interface BestLinesProps extends Pick<PageWriting, 'control'> {
  view: View;
  /** More than one if they tied. */
  lines: readonly ShownLine[];
  label: string;
}

export function BestLines({ view, lines, label, control }: BestLinesProps): JSX.Element {
  useLayoutEffect(() => {
    playSound(FANFARE);
    const credit = (shown: ShownLine): string =>
      writingText('writtenBy', { alias: authorAliases(view, shown) });
    announce(lines.map((shown) => `${spoken(label, shown)} ${credit(shown)}`).join('. '));
  }, []);
  return (
    <div class="lines best-lines">
      {lines.map((shown) => (
        <LineCard key={shown.id} view={view} shown={shown} label={label} isBest control={control} />
      ))}
    </div>
  );
}
