import type { ComponentChildren, JSX } from 'preact';
import { Face, type Mood } from '../art/face.tsx';
import { Plate } from '../art/plate.tsx';

interface MugshotProps {
  /** Left out, the photograph is still blank. */
  alias?: string;
  mood?: Mood;
  children?: ComponentChildren;
}

export function Mugshot({ alias, mood, children }: MugshotProps): JSX.Element {
  return (
    <div class="mugshot">
      {alias ? <Face key={alias} alias={alias} mood={mood} /> : <b aria-hidden="true">?</b>}
      {alias && <Plate alias={alias} />}
      {children}
    </div>
  );
}
