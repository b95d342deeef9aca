// The creator chooses the mode and the number of cases, adds cases of their own or from their packs, and opens the trial.

import type { JSX } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { offerUndo } from '../../../kit/undo.tsx';
import { PacksPanel } from '../../packs/panel.tsx';
import { loadPacks } from '../../packs/storage.ts';
import type { WrittenCase } from '../../rules/lines.ts';
import { MAX_CASES, MIN_CASES } from '../../trial/moves.ts';
import { CaseScreen, hasCaseDraft } from '../lines/case-form.tsx';
import { CaseCard } from '../lines/exhibit.tsx';
import { writingText } from '../lines/line-field.tsx';
import { OwlSays } from '../shared/art.tsx';
import { Actions, Button, Prompt, Screen } from '../shared/layout.tsx';
import { ModeChoice } from '../shared/settings.tsx';
import { t } from '../shared/text.ts';
import { drawPackCases } from './pack-cases.ts';
import { Members, OfferedCases, type TrialProps } from './parts.tsx';
import { withoutCases } from './saves.ts';
import { aliasIn, trialText } from './text.ts';

const CASE_COUNTS = Array.from({ length: MAX_CASES - MIN_CASES + 1 }, (_, index) => MIN_CASES + index);

interface SetUpProps extends TrialProps {
  matchId: string;
  spare: WrittenCase[];
}

export function SetUpScreen({
  view,
  matchId,
  spare,
  send,
  progress,
  updateProgress,
}: SetUpProps): JSX.Element {
  const { mode, caseCount, ownCases, drawsOnPacks } = progress;
  const [packs, setPacks] = useState(loadPacks);
  const drawn = drawsOnPacks ? drawPackCases(packs, progress, view.heard.fromPacks, matchId) : [];
  const alias = aliasIn(view, view.viewer);
  const [isWriting, setWriting] = useState(() => ownCases.length < MAX_CASES && hasCaseDraft(alias));
  /** The cases before a run of removals. Undo brings them all back, since a second tap removes the next case too. */
  const beforeRemovals = useRef<WrittenCase[]>(null);
  const withdrawUndo = useRef<() => void>(null);
  useEffect(() => () => withdrawUndo.current?.(), []);
  const add = (written: WrittenCase | null): void => {
    if (!written) return;
    withdrawUndo.current?.();
    beforeRemovals.current = null;
    updateProgress({ ownCases: [...ownCases, written], caseCount: Math.max(caseCount, ownCases.length + 1) });
  };
  const remove = (removed: WrittenCase): void => {
    const before = beforeRemovals.current ?? ownCases;
    beforeRemovals.current = before;
    updateProgress({ ownCases: ownCases.filter((own) => own !== removed) });
    withdrawUndo.current = offerUndo(trialText('caseRemoved'), () => {
      beforeRemovals.current = null;
      updateProgress({ ownCases: before, caseCount: Math.max(caseCount, before.length) });
    });
  };
  const open = (): void => {
    for (const own of ownCases) send({ type: 'case', ...own });
    for (const move of drawn) send(move);
    for (const [member, { titles }] of view.players.entries())
      if (titles.length > 0) send({ type: 'titles', member, titles });
    send({ type: 'open', mode, cases: caseCount, heard: view.heard.builtIn });
  };
  if (isWriting) return <CaseScreen alias={alias} onWrite={add} onBack={() => setWriting(false)} />;
  return (
    <Screen name="setUp">
      <Prompt text={trialText('setUp')} />
      <div class="columns">
        <div class="settings">
          <ModeChoice chosen={mode} onChange={(chosen) => updateProgress({ mode: chosen })} />
          <label class="field">
            {trialText('caseCount')}
            <select
              name="cases"
              value={caseCount}
              onChange={(event) => updateProgress({ caseCount: Number(event.currentTarget.value) })}
            >
              {CASE_COUNTS.filter((count) => count >= ownCases.length).map((count) => (
                <option key={count} value={count}>
                  {t.number(count)}
                </option>
              ))}
            </select>
          </label>
          {ownCases.map((own, index) => (
            <CaseCard key={`${index} ${own.text}`} {...own}>
              <Button name="removeCase" onClick={() => remove(own)}>
                {writingText('withdrawCase')}
              </Button>
            </CaseCard>
          ))}
          {ownCases.length < MAX_CASES && (
            <>
              <Button name="writeCase" onClick={() => setWriting(true)}>
                {trialText('ownCase')}
              </Button>
              <OfferedCases
                cases={withoutCases([...spare, ...view.offered], ownCases)}
                action={{ label: trialText('spareAdd'), onPress: add }}
              />
            </>
          )}
          <label class="writing-switch">
            <input
              type="checkbox"
              name="drawsOnPacks"
              checked={drawsOnPacks}
              onChange={() => updateProgress({ drawsOnPacks: !drawsOnPacks })}
            />
            {trialText('fromPacks')}
          </label>
          {drawsOnPacks && (
            <>
              <small class="hint" role="status">
                {drawn.length > 0
                  ? trialText('packsDrawn', { number: drawn.length })
                  : trialText('packsNone')}
              </small>
              <PacksPanel mode={mode} onChange={() => setPacks(loadPacks())} />
            </>
          )}
        </div>
        <Members {...view} />
      </div>
      <OwlSays line={trialText('howItGoes')} />
      <Actions>
        <Button name="start" primary onClick={open}>
          {t('start')}
        </Button>
      </Actions>
    </Screen>
  );
}
