import type { JSX } from 'preact';
import { useRef, useState } from 'preact/hooks';
import { announce } from '../../../kit/announce.ts';
import { aliasFault } from '../../rules/alias.ts';
import { MAX_PLAYERS } from '../../rules/room.ts';
import { viewFor } from '../../rules/view.ts';
import { Button } from '../screen.tsx';
import { Roster } from '../setup/roster.tsx';
import { t } from '../text.ts';
import { keptTitles } from '../titles/ledger.ts';
import { fillWithBots, randomId } from './deal.ts';
import { perform, type Session } from './session.ts';

export interface SessionProps {
  session: Session;
  onSession(session: Session): void;
}

/** Who is playing, with the means to come and go. It serves the lobby and the recess alike. */
export function Seating({ session, onSession }: SessionProps): JSX.Element {
  const [typed, setTyped] = useState('');
  const [refusal, setRefusal] = useState('');
  const [kept] = useState(keptTitles);
  const form = useRef<HTMLFormElement>(null);
  const { players } = viewFor(session.room, null);
  const full = players.length >= MAX_PLAYERS;

  const welcome = (fuller: Session): void => {
    announce(t('joined', { alias: fuller.room.players.at(-1)?.alias ?? '' }));
    onSession(fuller);
  };
  const add = (event: Event): void => {
    event.preventDefault();
    const fuller = perform(session, { type: 'join', player: randomId(), alias: typed });
    const refused = fuller === session;
    setRefusal(refused ? t(`refusal.${full ? 'roomFull' : (aliasFault(typed.trim()) ?? 'aliasTaken')}`) : '');
    if (refused) return;
    setTyped('');
    welcome(fuller);
  };
  const toggle = (player: string, alias: string, present: boolean): void => {
    // In the lobby the row goes, and would take the focus with it.
    if (session.room.phase === 'lobby') form.current?.querySelector('button')?.focus({ preventScroll: true });
    onSession(perform(session, present ? { type: 'leave', player } : { type: 'join', player, alias }));
  };

  return (
    <div class="settings">
      <form class="choices" ref={form} onSubmit={add}>
        <input
          name="alias"
          value={typed}
          aria-label={t('alias')}
          placeholder={t('alias')}
          autocomplete="off"
          onInput={(event) => setTyped(event.currentTarget.value)}
        />
        <button type="submit">{t('add')}</button>
        <Button
          name="addBot"
          disabled={full}
          onClick={() => welcome(fillWithBots(session, players.length + 1))}
        >
          {t('addBot')}
        </Button>
      </form>
      <p role="alert">{refusal}</p>
      <Roster
        players={players}
        kept={kept}
        control={({ id, alias, present }) => {
          const verb = t(present ? 'leave' : 'return');
          return (
            <Button name="presence" label={`${verb}: ${alias}`} onClick={() => toggle(id, alias, present)}>
              {verb}
            </Button>
          );
        }}
      />
    </div>
  );
}
