import type { ComponentChildren, JSX } from 'preact';
import { Judge } from '../ui/art/judge.tsx';
import { Actions, Prompt, Screen } from '../ui/screen.tsx';

interface InterludeProps {
  name: string;
  text: string;
  detail?: ComponentChildren;
  /** The actions. */
  children?: ComponentChildren;
}

/** The judge, with one thing to say. */
export function Interlude({ name, text, detail, children }: InterludeProps): JSX.Element {
  return (
    <Screen name={name}>
      <div class="interlude">
        <Judge />
        <Prompt text={text} />
        {detail}
      </div>
      <Actions>{children}</Actions>
    </Screen>
  );
}
