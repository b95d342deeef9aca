// The shared screen of a game on phones: it opens a room, connects to it, and shows the screen for its phase.

import '../styles/shared-screen.css';
import type { JSX } from 'preact';
import { useEffect, useLayoutEffect, useState } from 'preact/hooks';
import { kitText, language } from '../../../kit/context.ts';
import { isJoined, type JoinRequest } from '../../../kit/party-socket.ts';
import { isSubmitted, wantsNewGame } from '../../../kit/score-form.tsx';
import { askFirst } from '../../../kit/undo.tsx';
import { caseTexts } from '../../case-texts.ts';
import { useKeepRefusedCase } from '../lines/refused-case.ts';
import { useComment } from '../shared/commentator.tsx';
import { HostResults, hasScoreToSubmit, leaveResults, useSaveTitles } from '../shared/host-results.tsx';
import { Button } from '../shared/layout.tsx';
import { useArrivals } from '../shared/lobby-parts.tsx';
import { MessageScreen, Notice, partyText, refusalText, useTribunalSocket } from '../shared/party.tsx';
import { useHasSeenPlay } from '../shared/results.tsx';
import { useSteadyList } from '../shared/steady-list.ts';
import { aliasOf, t } from '../shared/text.ts';
import { CloseButton, HostLobby, type RoomProps } from './lobby.tsx';
import {
  closeLater,
  findRoom,
  type HostedRoom,
  hostedRoomSave,
  openRoom,
  RoomRefused,
  SEARCH_MS,
  socketHost,
} from './requests.ts';
import { HostRoundScreen } from './round.tsx';

/** Returns to the room that this browser was hosting, or opens one. */
export function Host({ onHome }: { onHome(): void }): JSX.Element {
  const [room, setRoom] = useState<HostedRoom>();
  const [failure, setFailure] = useState<Error>();
  const forget = (): void => {
    hostedRoomSave.erase();
    onHome();
  };
  const remember = (found: HostedRoom | null): void => {
    if (found) hostedRoomSave.store(found);
    else forget();
    setRoom(found ?? undefined);
  };
  const open = (): void => {
    const saved = hostedRoomSave.load();
    setFailure(undefined);
    (saved ? findRoom(saved) : openRoom()).then(remember, setFailure);
  };
  useEffect(open, []);
  useEffect(stayAwake, []);

  if (room) {
    const search = (): void => void findRoom(room).then((found) => found === room || remember(found));
    return <RoomConnection room={room} onSearch={search} onForget={forget} />;
  }
  if (!failure) return <MessageScreen name="connecting" text={partyText('connecting')} />;
  return <OpenFailedScreen failure={failure} onRetry={open} onHome={onHome} />;
}

/**
 * Keeps the display on, since nobody touches it during a game. A hidden page loses its lock, so it asks
 * again.
 */
function stayAwake(): () => void {
  let lock: Promise<WakeLockSentinel | null> | undefined;
  const request = (): void => {
    if (!document.hidden) lock = navigator.wakeLock?.request().catch(() => null);
  };
  request();
  document.addEventListener('visibilitychange', request);
  return () => {
    document.removeEventListener('visibilitychange', request);
    void lock?.then((held) => held?.release());
  };
}

interface OpenFailedScreenProps {
  failure: Error;
  onRetry(): void;
  onHome(): void;
}

/** Says why the room could not be opened. A rare cause is shown in the server's own English. */
function OpenFailedScreen({ failure, onRetry, onHome }: OpenFailedScreenProps): JSX.Element {
  const cause = commonCause(failure);
  const detail = cause ? (
    <p>{cause}</p>
  ) : (
    <p lang="en" dir="ltr">
      {failure.message}
    </p>
  );
  return (
    <MessageScreen name="notOpened" text={partyText('notOpened')} detail={detail}>
      <Button name="home" onClick={onHome}>
        {t('home')}
      </Button>
      <Button name="retry" primary onClick={onRetry}>
        {partyText('retry')}
      </Button>
    </MessageScreen>
  );
}

function commonCause(failure: Error): string | undefined {
  if (!(failure instanceof RoomRefused)) return partyText('noResponse');
  if (failure.status === 429) return partyText('tooManyRooms');
  if (failure.busyPort === undefined) return undefined;
  return partyText('portBusy', { port: String(failure.busyPort), option: '--party-listen' });
}

interface RoomConnectionProps {
  room: HostedRoom;
  /** Called again and again while the listener does not answer. */
  onSearch(): void;
  onForget(): void;
}

/** Holds the host's sockets, and shows a lost connection, a refusal or a pause. */
function RoomConnection({ room, onSearch, onForget }: RoomConnectionProps): JSX.Element {
  const { code, token, seatToken } = room;
  const [hostRequest, setHostRequest] = useState<JoinRequest>({ code, token });
  const [playerRequest, setPlayerRequest] = useState<JoinRequest>({ code, token: seatToken });
  const socket = useTribunalSocket(socketHost(room), hostRequest);
  // A host who plays has a second socket, like a phone's, so the shared screen's socket never carries a
  // secret.
  const playerSocket = useTribunalSocket(socketHost(room), playerRequest);
  useKeepRefusedCase(playerSocket);
  const { bye, down, update } = socket;
  const [isClosing, setClosing] = useState(false);

  useEffect(() => {
    const timer = down ? setInterval(onSearch, SEARCH_MS) : undefined;
    return () => clearInterval(timer);
  }, [down]);
  useEffect(() => {
    if (isClosing && down) closeLater(room);
    if (bye === 'closed' || (isClosing && down)) onForget();
  }, [bye, isClosing, down]);

  // Asking for a room that has ended fetches the titles that it left.
  useEffect(() => {
    if (bye && bye !== 'closed' && bye !== 'replaced') void findRoom(room);
  }, [bye]);

  const takeBack = (): void => {
    setHostRequest({ code, token });
    setPlayerRequest({ code, token: seatToken });
  };
  if (bye) {
    return (
      <MessageScreen name="gone" text={refusalText(bye)}>
        <Button
          name={bye === 'replaced' ? 'takeBack' : 'home'}
          primary
          onClick={bye === 'replaced' ? takeBack : onForget}
        >
          {bye === 'replaced' ? partyText('takeBack') : t('home')}
        </Button>
      </MessageScreen>
    );
  }
  const close = async (): Promise<void> => {
    const warning =
      update && hasScoreToSubmit(update.view.gameId, update.view.game) ? `${kitText('unsubmitted')} ` : '';
    if (!(await askFirst(warning + partyText('closeAsk'), partyText('closeRoom')))) return;
    socket.send({ type: 'close' });
    setClosing(true);
  };
  if (!isJoined(socket)) {
    return (
      <MessageScreen name="connecting" text={partyText(down ? 'linkDown' : 'connecting')}>
        {down && <CloseButton onClose={close} />}
      </MessageScreen>
    );
  }
  // What the host was too late for has happened anyway.
  const refusal = (socket.refusal !== 'tooLate' && socket.refusal) || playerSocket.refusal;
  return (
    <>
      <Notice name="down">{down && partyText('linkDown')}</Notice>
      <Notice name="refusal">{refusal && refusalText(refusal)}</Notice>
      <Notice name="paused">
        {update?.paused && (
          <>
            {partyText('paused')}
            <Button name="resume" primary onClick={() => socket.send({ type: 'pause', on: false })}>
              {t('resume')}
            </Button>
          </>
        )}
      </Notice>
      <SeatClaims socket={socket} />
      <SharedScreen
        room={room}
        socket={socket}
        playerSocket={playerSocket}
        onJoin={(alias) => setPlayerRequest({ code, token: seatToken, alias, hostToken: token })}
        onClose={close}
      />
    </>
  );
}

/** Phones that ask for a player's seat. A claim that is over keeps its row for as long as another is open. */
function SeatClaims({ socket }: Pick<RoomProps, 'socket'>): JSX.Element {
  const { claims = [], view } = socket.update;
  return (
    <>
      {useSteadyList(claims).map((seat) => {
        const isOver = !claims.includes(seat);
        const answer = (give: boolean) => (): void => socket.send({ type: 'answerClaim', seat, give });
        return (
          <Notice key={seat} name={isOver ? 'claimOver' : 'claim'}>
            <span>{partyText('claimed', { alias: aliasOf(view.game, seat) })}</span>
            <Button name="refuseSeat" onClick={answer(false)}>
              {partyText('refuseSeat')}
            </Button>
            <Button name="giveSeat" primary onClick={answer(true)}>
              {partyText('giveSeat')}
            </Button>
          </Notice>
        );
      })}
    </>
  );
}

function SharedScreen(props: RoomProps): JSX.Element {
  const { socket, playerSocket, onClose } = props;
  const { game, gameId, packCases, writing } = socket.update.view;
  const texts = caseTexts(language, packCases);
  const { comment, builtIn, fromModel } = useComment(gameId, game, texts, writing);
  const hasSeenPlay = useHasSeenPlay(game);
  useArrivals(game);
  useSaveTitles(gameId, game, texts);
  // The built-in line goes to the phones as a key, so that each reads it in its own language.
  useLayoutEffect(() => {
    if (builtIn && builtIn.key !== socket.update.view.comment?.key)
      socket.act({ type: 'comment', comment: builtIn });
  }, [builtIn]);
  useEffect(() => {
    if (fromModel) socket.act({ type: 'quote', language, line: fromModel });
  }, [fromModel]);
  // Play again, in the hall, leads back to the game that was just submitted.
  useEffect(() => {
    if (wantsNewGame && game.phase === 'finished' && isSubmitted(gameId)) socket.act({ type: 'rematch' });
  }, []);
  const rematch = (): Promise<void> => leaveResults(gameId, game, () => socket.act({ type: 'rematch' }));

  if (game.phase === 'lobby') return <HostLobby {...props} />;
  if (game.phase !== 'finished') return <HostRoundScreen {...props} texts={texts} comment={comment} />;

  return (
    <HostResults
      gameId={gameId}
      hostId={playerSocket.update?.seat}
      view={game}
      texts={texts}
      comment={comment}
      lines={writing?.lines}
      caseIds={writing?.caseIds}
      control={socket.act}
      withCeremony={hasSeenPlay}
    >
      <CloseButton onClose={onClose} />
      <Button name="rematch" primary onClick={rematch}>
        {t('rematch')}
      </Button>
    </HostResults>
  );
}
