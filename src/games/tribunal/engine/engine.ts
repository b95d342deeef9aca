// Runs a game of Tribunal for any transport: a state, an event and the time give the next state or a refusal.
// An adapter holds the state and a clock, and turns its input into events. There are two:
// ../ui/device/adapter.ts for one device, and ../party.ts for phones.

import type { Action, Refusal } from '../rules/actions.ts';
import type { ApplauseRefusal } from '../rules/applause.ts';
import type { Decision, WrittenCase } from '../rules/lines.ts';
import { waitingFor } from '../rules/round.ts';
import type { Settings } from '../rules/settings.ts';
import { applaud, strikeLine, withEvidence, withPlea } from './lines.ts';
import { deal, type Packs, redeal, rematch, seatBot, seatPerson, startGame } from './lobby.ts';
import { applyAction, type GameState, type PackCaseWords } from './state.ts';
import { advance, stopWaiting, tick } from './timing.ts';
import { NO_WRITING, withWriting } from './writing.ts';
import { strikeCase, writeCase } from './written-cases.ts';

/** What a player sends besides decisions, while writing is on. A watcher may applaud too. */
export type WriterEvent =
  | { type: 'writeCase'; player: string; case: WrittenCase | null }
  | { type: 'applaud'; player: string; line: string };

/** The host's say over what is written. A struck case is played on under the words given here. */
export type WritingControl =
  | { type: 'allowWriting'; on: boolean }
  | { type: 'strikeLine'; line: string }
  | ({ type: 'strikeCase' } & PackCaseWords);

export type EngineRefusal = Refusal | ApplauseRefusal;

/** The engine trusts its events. Who may send which is for the adapter to check. */
export type GameEvent =
  | Exclude<Action, { type: 'start' | Decision['type'] }>
  | Decision
  | WriterEvent
  | WritingControl
  | { type: 'addBot' }
  | { type: 'configure'; settings: Settings; packs: Packs }
  /** With `fillTo`, bots are seated first, until there are that many players. */
  | { type: 'start'; packs: Packs; fillTo?: number }
  | { type: 'rematch'; packs: Packs }
  /** The player has read the round's result. The next round starts when every person has. */
  | { type: 'ready'; player: string }
  /** The people whose devices are connected. A transport without connections never sends it. */
  | { type: 'presence'; online: string[] }
  /** Time has passed. Send it at `dueAt`; an earlier one changes nothing. */
  | { type: 'tick' };

export interface GameOptions extends Pick<GameState, 'gameId' | 'seed' | 'pacing'> {
  settings: Settings;
  packs: Packs;
  /** Lets the players write. Off if left out. */
  writing?: boolean;
}

/** An empty lobby, at time 0. */
export function createGame({ settings, packs, writing = false, ...identity }: GameOptions): GameState {
  const first = { ...identity, rematches: 0, earlierCases: [] };
  return {
    ...first,
    ...deal(first, settings, packs),
    step: 0,
    timerStartedAt: 0,
    outOfTime: [],
    online: [],
    offlineSince: null,
    ready: [],
    writing: { ...NO_WRITING, isOn: writing },
  };
}

/** Never changes `state`. Fields that an adapter has added to it are passed on. */
export function applyEvent<State extends GameState>(
  state: State,
  event: GameEvent,
  now: number,
): State | EngineRefusal {
  // The vote that waits for a leaver alone closes with them in it. They could never be back in time, and so would dodge it.
  if (event.type === 'leave' && isLastVoter(state, event.player))
    return applyEvent({ ...state, ...advance(state, stopWaiting(state), now) }, event, now);
  const changed = change(state, event, now);
  return typeof changed === 'string' ? changed : { ...state, ...advance(state, changed, now) };
}

function isLastVoter({ room, outOfTime }: GameState, player: string): boolean {
  const [first, second] = waitingFor(room).filter((id) => !outOfTime.includes(id));
  return room.phase !== 'defense' && first === player && second === undefined;
}

function change(state: GameState, event: GameEvent, now: number): GameState | EngineRefusal {
  const { room } = state;
  switch (event.type) {
    case 'join':
      return seatPerson(state, event);
    case 'addBot':
      return seatBot(state);
    case 'configure':
      return room.phase === 'lobby' ? redeal(state, event.settings, event.packs) : 'wrongPhase';
    case 'start':
      return room.phase === 'lobby' ? startGame(state, event.packs, event.fillTo) : 'wrongPhase';
    case 'rematch':
      return room.phase === 'finished' ? rematch(state, event.packs) : 'wrongPhase';
    case 'timeUp':
      return waitingFor(room).length > 0 ? stopWaiting(state) : 'wrongPhase';
    case 'ready':
      if (room.phase !== 'scoring') return 'wrongPhase';
      return { ...state, ready: [...new Set([...state.ready, event.player])] };
    case 'leave':
    case 'remove':
      return applyAction({ ...state, ready: state.ready.filter((id) => id !== event.player) }, event);
    case 'vote':
      return applyAction(withEvidence(state, event), event);
    case 'defend':
      return applyAction(withPlea(state, event.player, event.plea), event);
    case 'writeCase':
      return writeCase(state, event.player, event.case);
    case 'applaud':
      return applaud(state, event.player, event.line);
    case 'allowWriting':
      return room.phase === 'lobby' ? withWriting(state, { isOn: event.on }) : 'wrongPhase';
    case 'strikeLine':
      return strikeLine(state, event.line);
    case 'strikeCase':
      return strikeCase(state, event);
    case 'presence':
      return { ...state, online: event.online };
    case 'tick':
      return tick(state, now);
    default:
      return applyAction(state, event);
  }
}
