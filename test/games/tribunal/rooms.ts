// Builds rooms in a few words. Each player's id and alias is one letter.
import {
  type Action,
  act,
  createRoom,
  type Room,
  type RoomOptions,
} from '../../../src/games/tribunal/index.ts';

export const join = (player: string, alias = player): Action => ({ type: 'join', player, alias });
export const leave = (player: string): Action => ({ type: 'leave', player });
export const admit = (player: string): Action => ({ type: 'defend', player, defense: 'admit' });
export const deny = (player: string): Action => ({ type: 'defend', player, defense: 'deny' });
export const deflect = (player: string, target: string): Action => ({
  type: 'defend',
  player,
  defense: 'deflect',
  target,
});
export const START: Action = { type: 'start' };
export const NEXT: Action = { type: 'next' };
export const TIME_UP: Action = { type: 'timeUp' };
export const FINISH: Action = { type: 'finish' };

/** `a>bc?d` is a accusing b and c, and predicting d. Left out, the prediction is the first accused. */
export function votes(text: string): Action[] {
  return text.split(' ').map((ballot) => {
    const [player = '', accused = '', prediction = accused[0] ?? player] = ballot.split(/[>?]/);
    return { type: 'vote', player, accused: [...accused], prediction };
  });
}

/** `b+ c-` is b accepting and c rejecting. */
export function judgements(text: string): Action[] {
  return text.split(' ').map(([player = '', sign]) => ({ type: 'judge', player, accept: sign === '+' }));
}

/** Throws on a refusal. */
export function play(room: Room, ...actions: (Action | Action[])[]): Room {
  return actions.flat().reduce((before, action) => {
    const result = act(before, action);
    if (!result.ok) throw new Error(`${JSON.stringify(action)} was refused: ${result.reason}`);
    return result.room;
  }, room);
}

export function refusalOf(room: Room, action: unknown) {
  const result = act(room, action as Action);
  return result.ok ? null : result.reason;
}

export function lobby(players = 'abcd', options: Partial<RoomOptions> = {}): Room {
  return play(
    createRoom({ seed: 1, ...options }),
    [...players].map((player) => join(player)),
  );
}

export function voting(players = 'abcd', options: Partial<RoomOptions> = {}): Room {
  return play(lobby(players, options), START);
}

/** Four players, with a in the dock: b, c and d accused a, and a accused b. */
export function defending(options: Partial<RoomOptions> = {}): Room {
  return play(voting('abcd', options), votes('a>b b>a c>a d>a'));
}

export function scores({ players }: Room): number[] {
  return players.map(({ score }) => score);
}
