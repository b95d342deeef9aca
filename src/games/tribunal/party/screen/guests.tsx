import type { JSX } from 'preact';
import { useRef, useState } from 'preact/hooks';
import { botOf } from '../../bots/cast.ts';
import { MAX_PLAYERS, MIN_TO_START } from '../../rules/room.ts';
import type { PlayerView } from '../../rules/view.ts';
import { prefer, preferences } from '../../ui/local/preferences.ts';
import { Button } from '../../ui/screen.tsx';
import { Roster } from '../../ui/setup/roster.tsx';
import { t } from '../../ui/text.ts';
import { keptTitles } from '../../ui/titles/ledger.ts';
import { partyText, refusalText } from '../text.ts';
import type { RoomProps } from './room-props.ts';
import { SureButton } from './sure-button.tsx';

/** Who is in the room, and the host's say over it. */
export function Guests({ link, own, onSit }: RoomProps): JSX.Element {
  const { locked, watchers, view } = link.update;
  const { players } = view.game;
  const [kept] = useState(keptTitles);
  const lock = useRef<HTMLInputElement>(null);

  const control = ({ id, alias, present }: PlayerView): JSX.Element | false => {
    const isOwn = id === own.update?.seat;
    const label = `${t('leave')}: ${alias}`;
    const remove = (): void => {
      // The row goes, and would take the focus with it.
      lock.current?.focus({ preventScroll: true });
      if (isOwn) own.send({ type: 'leave' });
      else link.send({ type: 'remove', seat: id });
    };
    return (
      present && (
        <>
          {view.offline.includes(id) && <small class="offline">{partyText('noSignal')}</small>}
          {botOf(id) || isOwn ? (
            <Button name="remove" label={label} onClick={remove}>
              {t('leave')}
            </Button>
          ) : (
            <SureButton name="remove" label={label} text={t('leave')} onSure={remove} />
          )}
        </>
      )
    );
  };
  return (
    <div class="guests settings">
      <Roster players={players} kept={kept} control={control} />
      {Array.from({ length: MIN_TO_START - players.length }, (_, seat) => (
        <p key={seat} class="free-seat">
          {partyText('freeSeat')}
        </p>
      ))}
      {watchers > 0 && <small class="hint">{partyText('watchers', { count: watchers })}</small>}
      <div class="choices">
        <Button
          name="addBot"
          disabled={players.length >= MAX_PLAYERS}
          onClick={() => link.act({ type: 'addBot' })}
        >
          {t('addBot')}
        </Button>
        <label class="chip">
          <input
            type="checkbox"
            name="lock"
            ref={lock}
            defaultChecked={locked}
            onChange={(event) => link.send({ type: 'lock', on: event.currentTarget.checked })}
          />
          {partyText('lock')}
        </label>
      </div>
      {!own.update && <SitDown own={own} onSit={onSit} />}
    </div>
  );
}

function SitDown({ own, onSit }: Pick<RoomProps, 'own' | 'onSit'>): JSX.Element {
  const [alias, setAlias] = useState(preferences().alias);
  const submit = (event: Event): void => {
    event.preventDefault();
    onSit(prefer({ alias }).alias);
  };
  return (
    <>
      <form class="choices" onSubmit={submit}>
        <input
          name="alias"
          aria-label={t('yourAlias')}
          placeholder={t('yourAlias')}
          maxLength={512}
          value={alias}
          onInput={(event) => setAlias(event.currentTarget.value)}
        />
        <button type="submit" name="sit">
          {partyText('playHere')}
        </button>
      </form>
      <p role="alert">{own.bye && own.bye !== 'noSeat' && own.bye !== 'left' && refusalText(own.bye)}</p>
    </>
  );
}
