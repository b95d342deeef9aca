import type { ComponentChildren } from 'preact';
import type { CaseTexts } from '../../cases/texts.ts';
import type { Action } from '../../rules/action.ts';
import type { RoundView, View } from '../../rules/view.ts';

/** What each phase's screen is drawn from. It knows nothing of where the room lives. */
export interface SceneProps {
  view: View;
  round: RoundView;
  texts: CaseTexts;
  dispatch(action: Action): void;
  /** The commentator's line for this moment. */
  comment?: string | null;
  /** Replaces the heading of a secret vote for a viewer who has no part in it. */
  prompt?: string;
  /** Stands among the actions whenever the viewer has nothing to decide. */
  children?: ComponentChildren;
}
