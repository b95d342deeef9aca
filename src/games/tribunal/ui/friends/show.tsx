// The verdicts of a finished trial, played case by case at the member's own pace, and then the results.

import type { JSX } from 'preact';
import { useRef } from 'preact/hooks';
import { language } from '../../../kit/context.ts';
import { RematchButton } from '../../../kit/match-buttons.tsx';
import { deriveSeed } from '../../../kit/random.ts';
import { builtInComment } from '../../commentary/built-in.ts';
import type { View } from '../../rules/view.ts';
import type { CaseView, TrialView } from '../../trial/view.ts';
import type { PageWriting } from '../lines/line-list.tsx';
import { RoundScreen } from '../round/round-screen.tsx';
import { Face, Owl } from '../shared/art.tsx';
import { Actions, Button, Prompt, Screen } from '../shared/layout.tsx';
import { ResultsScreen } from '../shared/results.tsx';
import { t } from '../shared/text.ts';
import { CloseNotice, controlOf, Stages, type TrialProps, writingOf } from './parts.tsx';
import { carriedTitles, trialText } from './text.ts';
import { UnreadEvidence } from './unread.tsx';

/** One phase of one case. */
interface Scene {
  shown: CaseView;
  view: View;
}

/** The count, any deflection, and the verdict. The first two are seen as by a watcher, so that they ask for nothing. */
function scenesOf({ cases }: TrialView): Scene[] {
  return cases.flatMap((shown) => {
    const past = [shown.before.defense, shown.before.defenseVoting].flatMap((view) =>
      view ? [{ ...view, viewer: null }] : [],
    );
    return [...past, shown.now].map((view) => ({ shown, view }));
  });
}

export function Show({ result, ...props }: TrialProps & { result: View }): JSX.Element {
  const { view, texts, send, progress, updateProgress } = props;
  const scenes = scenesOf(view);
  // A close that arrives late can change the verdicts. The show then starts again.
  const verdicts = deriveSeed(JSON.stringify(result.history));
  const place = progress.show?.verdicts === verdicts ? progress.show.scene : null;
  const goTo = (scene: number): void => updateProgress({ show: { verdicts, scene } });
  const hasWatched = useRef(false);
  const toResults = (
    <Button name="results" onClick={() => goTo(scenes.length)}>
      {t('seeResults')}
    </Button>
  );

  if (place === null) {
    return (
      <Screen name="verdictsIn">
        <Stages phase="finished" />
        <CloseNotice view={view} />
        <div class="hero">
          {view.players.slice(0, Math.ceil(view.players.length / 2)).map(({ id, alias }) => (
            <Face key={id} alias={alias} mood="worried" />
          ))}
          <Owl />
          {view.players.slice(Math.ceil(view.players.length / 2)).map(({ id, alias }) => (
            <Face key={id} alias={alias} mood="worried" />
          ))}
        </div>
        <div class="banner">
          <Prompt text={trialText(progress.show ? 'verdictsChanged' : 'verdictsIn')} />
        </div>
        <Actions>
          {toResults}
          <Button name="watch" primary onClick={() => goTo(0)}>
            {trialText('watch')}
          </Button>
        </Actions>
      </Screen>
    );
  }

  const scene = scenes[place];
  if (!scene) {
    const lines = view.cases.flatMap((shown) => shown.lines);
    return (
      <ResultsScreen
        view={result}
        texts={texts}
        lines={lines}
        control={controlOf(lines, send)}
        earlier={view.players.flatMap(carriedTitles)}
        comment={builtInComment(result, language)}
        withCeremony={hasWatched.current}
        footer={
          <>
            <UnreadEvidence {...props} result={result} />
            <Button name="watch" onClick={() => goTo(0)}>
              {trialText('watchAgain')}
            </Button>
          </>
        }
      >
        <RematchButton />
      </ResultsScreen>
    );
  }

  hasWatched.current = true;
  const isVerdict = scene.view.phase === 'scoring';
  const isLast = place === scenes.length - 1;
  const onward = scene.view.phase === 'defenseVoting' ? 'hearJury' : 'hearDefense';
  return (
    <RoundScreen
      key={place}
      view={scene.view}
      texts={texts}
      writing={isVerdict ? verdictWriting(scene.shown, send) : writingOf(scene.shown, scene.view.phase, send)}
      comment={isVerdict ? builtInComment(scene.view, language) : null}
      dispatch={() => {}}
      tools={!isLast && toResults}
    >
      <Button name="next" primary onClick={() => goTo(place + 1)}>
        {t(isLast ? 'seeResults' : isVerdict ? 'nextCase' : onward)}
      </Button>
    </RoundScreen>
  );
}

/** Until the viewer has applauded, they see no author and no count. Then they see the best line so far. */
function verdictWriting(shown: CaseView, send: TrialProps['send']): PageWriting {
  const writing = writingOf(shown, 'scoring', send);
  const ownIds = shown.lines.filter(({ applaud }) => !applaud).map(({ id }) => id);
  const hasApplauded = shown.lines.some(({ isApplauded }) => isApplauded);
  if (hasApplauded || ownIds.length === shown.lines.length) return writing;
  return {
    ...writing,
    isApplauseOpen: true,
    lines: shown.lines.map((line) => ({ ...line, author: null, applause: 0 })),
    hand: { case: null, evidence: [], lineIds: ownIds, applauded: null },
    applaud(lineId) {
      const move = shown.lines.find(({ id }) => id === lineId)?.applaud;
      if (move) send(move);
    },
  };
}
