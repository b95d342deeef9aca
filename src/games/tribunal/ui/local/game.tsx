import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { language } from '../../../kit/context.ts';
import { caseTexts } from '../../cases/texts.ts';
import { useComment } from '../../commentary/use-comment.ts';
import { aliasKey } from '../../rules/alias.ts';
import { viewFor } from '../../rules/view.ts';
import { Ending } from '../ending/ending.tsx';
import { HallEntry } from '../ending/hall-entry.tsx';
import { Button } from '../screen.tsx';
import { t } from '../text.ts';
import { keepTitles, keptTitles, titlesOf } from '../titles/ledger.ts';
import { openLobby } from './deal.ts';
import { Lobby } from './lobby.tsx';
import { preferences } from './preferences.ts';
import type { SessionProps } from './seating.tsx';
import { Sitting } from './sitting.tsx';

/** A game on this device, from its lobby to its end. */
export function Game({ session, onSession, onHome }: SessionProps & { onHome(): void }): JSX.Element {
  const { room, seed, ownCases } = session;
  const view = viewFor(room, null);
  const texts = caseTexts(language, ownCases);
  const comment = useComment(view, texts);
  const [marked, setMarked] = useState<string>();
  useEffect(() => void keepTitles(titlesOf(seed, view, texts)), [seed, view.history.length]);

  if (room.phase === 'lobby') return <Lobby session={session} onSession={onSession} onHome={onHome} />;
  if (room.phase !== 'finished')
    return <Sitting session={session} onSession={onSession} texts={texts} comment={comment} />;

  const namesake = room.players.find(({ alias }) => aliasKey(alias) === aliasKey(preferences().alias));
  const stayed = room.players.filter(({ present }) => present);
  return (
    <Ending
      view={view}
      texts={texts}
      comment={comment}
      earlier={keptTitles().filter(({ game }) => game !== seed)}
      hall={<HallEntry view={view} seat={marked ?? namesake?.id ?? null} onSeat={setMarked} />}
    >
      <Button name="home" onClick={onHome}>
        {t('home')}
      </Button>
      <Button name="rematch" primary onClick={() => onSession(openLobby(room.settings, stayed))}>
        {t('rematch')}
      </Button>
    </Ending>
  );
}
