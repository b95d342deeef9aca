import { useState } from 'preact/hooks';
import * as v from 'valibot';
import { openSave } from '../../../kit/saves.ts';
import type { SceneProps } from './scene.ts';

/** A decision that is half made. */
export interface Draft {
  accused: string[];
  /** The bet, or the scapegoat. Null until that step is reached. */
  named: string | null;
}

const save = openSave({
  name: 'draft',
  version: 1,
  schema: v.object({ turn: v.string(), accused: v.array(v.string()), named: v.nullable(v.string()) }),
});

/** The viewer's draft for this phase, which outlasts a reload or a recess. */
export function useDraft({ view, round }: SceneProps): [Draft, (change: Partial<Draft>) => void] {
  const turn = `${round.number} ${round.caseId} ${view.phase} ${view.viewer}`;
  const [saved, setSaved] = useState(save.load);
  const draft = saved?.turn === turn ? saved : { accused: round.ownVote?.accused ?? [], named: null };
  const amend = (change: Partial<Draft>): void => {
    const amended = { ...draft, ...change, turn };
    save.store(amended);
    setSaved(amended);
  };
  return [draft, amend];
}

export const dropDraft: () => void = save.erase;
