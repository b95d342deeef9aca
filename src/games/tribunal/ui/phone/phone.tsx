// A phone's page: it joins a room, or returns to the one that it was in. game.tsx then shows the game.

import '../styles/phone.css';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import * as v from 'valibot';
import { CODE_LENGTH, parseCode } from '../../../contract.ts';
import { isJoined, type JoinRequest } from '../../../kit/party-socket.ts';
import { randomId } from '../../../kit/random-id.ts';
import { openSave } from '../../../kit/saves.ts';
import { useStayAwake } from '../../../kit/stay-awake.ts';
import type { AnyRefusal } from '../../protocol.ts';
import { aliasFault } from '../../rules/players.ts';
import { useKeepRefusedCase } from '../lines/refused-case.ts';
import { Face } from '../shared/art.tsx';
import { Actions, Button, Prompt, Screen } from '../shared/layout.tsx';
import { MessageScreen, Notice, partyText, refusalText, useTribunalSocket } from '../shared/party.tsx';
import { t } from '../shared/text.ts';
import { PhoneGame, phoneText } from './game.tsx';

/** A refusal that has no words in any of the three files of i18n/ fails the type check here. */
function phoneRefusalText(reason: AnyRefusal): string {
  return refusalText(reason, phoneText);
}

const LastJoinSchema = v.object({ code: v.string(), token: v.string(), alias: v.string() });
type LastJoin = v.InferOutput<typeof LastJoinSchema>;

const save = openSave({ name: 'pass', version: 1, schema: LastJoinSchema });

/** An alias that is being typed, and has not been sent. */
const typedAlias = openSave({ name: 'typedAlias', version: 1, schema: v.string() });

/**
 * The last request to join. The tab's history holds it too, so that a reload works with storage switched off.
 */
function loadLastJoin(): LastJoin | null {
  return save.load() ?? (v.is(LastJoinSchema, history.state) ? history.state : null);
}

export function Phone(): JSX.Element {
  const scanned = location.pathname.replaceAll('/', '').toUpperCase();
  const [lastJoin, setLastJoin] = useState(loadLastJoin);
  const [request, setRequest] = useState<JoinRequest | null>(() =>
    lastJoin && [lastJoin.code, ''].includes(scanned) ? { code: lastJoin.code, token: lastJoin.token } : null,
  );
  const socket = useTribunalSocket(location.host, request);
  const { bye, down, lost, claiming, refusal, unsent, update } = socket;
  useKeepRefusedCase(socket);
  useStayAwake(claiming || (update !== null && update.view.game.phase !== 'finished' && !lost));

  const join = (code: string, alias: string, claim = false): void => {
    const asked = { code, alias, token: loadLastJoin()?.token ?? randomId() };
    save.store(asked);
    typedAlias.erase();
    // If another code was typed, drop the scanned one from the address, or a reload would lead back to its
    // room.
    history.replaceState(asked, '', code === scanned ? location.href : `/${location.search}`);
    setLastJoin(asked);
    setRequest({ ...asked, claim });
  };
  const back = (
    <Button name="back" onClick={() => setRequest(null)}>
      {t('back')}
    </Button>
  );

  if (lost && !bye) {
    return (
      <MessageScreen name="lost" text={phoneText('lost')} detail={<p>{phoneText('lostHint')}</p>}>
        {back}
      </MessageScreen>
    );
  }
  if (claiming && !down) {
    return (
      <MessageScreen name="claiming" text={phoneText('claiming')}>
        {back}
      </MessageScreen>
    );
  }
  if (isJoined(socket)) {
    return (
      <>
        <Notice name="down">{down && partyText('linkDown')}</Notice>
        <Notice name="refusal">{refusal && phoneRefusalText(refusal)}</Notice>
        <Notice name="paused">{socket.update.paused && partyText('paused')}</Notice>
        <PhoneGame socket={socket} code={request?.code ?? ''} onGiveUp={() => setRequest(null)} />
      </>
    );
  }
  if (request && !bye && (down || request.alias === undefined)) {
    return (
      <MessageScreen
        name="connecting"
        text={refusal ? phoneRefusalText(refusal) : partyText(down ? 'linkDown' : 'connecting')}
        detail={unsent && <p>{phoneText('moveKept')}</p>}
      >
        {back}
      </MessageScreen>
    );
  }
  // Someone who typed the bare address need not be told that the room of their last visit has closed.
  const isStale = bye === 'noRoom' && !scanned && request?.alias === undefined;
  const isOver = isStale || bye === 'closed' || bye === 'idle';
  return (
    <JoinForm
      code={isOver ? '' : scanned || (lastJoin?.code ?? '')}
      alias={typedAlias.load() ?? lastJoin?.alias ?? ''}
      refusal={isStale || bye === 'noSeat' ? null : bye}
      onJoin={join}
    />
  );
}

interface JoinFormProps {
  code: string;
  alias: string;
  /** Why the last attempt, or the last seat, came to an end. */
  refusal: AnyRefusal | null;
  /** With `claim`, the host is asked for the seat of the player who has that alias. */
  onJoin(code: string, alias: string, claim?: boolean): void;
}

function JoinForm({ onJoin, ...first }: JoinFormProps): JSX.Element {
  const [typed, setTyped] = useState(first.code);
  const [alias, setAlias] = useState(first.alias);
  const [mistake, setMistake] = useState<string | null>(null);

  // A refusal is about what was sent, not about what has been typed since.
  const [isEdited, setEdited] = useState(false);
  const refusal = isEdited ? null : first.refusal;
  const edited = (): void => {
    setEdited(true);
    setMistake(null);
  };

  const submit = (event: Event, claim?: boolean): void => {
    event.preventDefault();
    const code = parseCode(typed);
    const fault = aliasFault(alias.trim());
    const found = code.length === CODE_LENGTH ? fault && phoneRefusalText(fault) : phoneText('codeNeeded');
    setMistake(found);
    if (found) return;
    setEdited(false);
    onJoin(code, alias.trim(), claim);
  };
  const error = mistake ?? (refusal && phoneRefusalText(refusal));
  return (
    <Screen name="join">
      <div class="message">
        <Face alias={alias.trim() || '?'} mood={error ? 'worried' : alias ? 'happy' : 'calm'} />
        <Prompt text={phoneText('summoned')} />
        <form id="join" class="join-form paper" onSubmit={submit} onInput={edited}>
          <label>
            {phoneText('code')}
            <input
              name="code"
              dir="ltr"
              value={typed}
              autocomplete="off"
              autocapitalize="characters"
              spellcheck={false}
              onInput={(event) => setTyped(event.currentTarget.value)}
            />
          </label>
          <label>
            {t('yourAlias')}
            <input
              name="alias"
              dir="auto"
              value={alias}
              autocomplete="nickname"
              enterkeyhint="go"
              spellcheck={false}
              onInput={({ currentTarget }) => {
                typedAlias.store(currentTarget.value);
                setAlias(currentTarget.value);
              }}
            />
          </label>
        </form>
      </div>
      <Actions>
        <p role="alert">{error}</p>
        {(refusal === 'aliasTaken' || refusal === 'locked') && (
          <button type="button" name="claim" onClick={(event) => submit(event, true)}>
            {phoneText('claim')}
          </button>
        )}
        <button type="submit" form="join" name="join" class="primary">
          {refusal === 'replaced' ? partyText('takeBack') : phoneText('join')}
        </button>
      </Actions>
    </Screen>
  );
}
