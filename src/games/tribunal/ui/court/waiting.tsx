import type { JSX } from 'preact';
import { Actions, Button } from '../screen.tsx';
import { aliasOf, t } from '../text.ts';
import type { SceneProps } from './scene.ts';

const MOST_NAMED = 3;

/** The actions of a viewer with nothing to decide. Without `children`, it says who is waited for. */
export function Waiting({ view, children, onChange }: SceneProps & { onChange?(): void }): JSX.Element {
  const { waitingFor, players, viewer } = view;
  const late = players.some(({ id, present, playing }) => id === viewer && present && !playing);
  const aliases = waitingFor.map((id) => aliasOf(view, id));
  const status =
    aliases.length > MOST_NAMED ? t('waitingVotes', { count: aliases.length }) : t('waitingFor', { aliases });
  return (
    <Actions>
      {children || (aliases.length > 0 && <p>{late ? t('nextRoundYours') : status}</p>)}
      {onChange && (
        <Button name="change" onClick={onChange}>
          {t('changeVote')}
        </Button>
      )}
    </Actions>
  );
}
