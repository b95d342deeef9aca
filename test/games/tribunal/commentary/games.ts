import {
  type Action,
  act,
  createRoom,
  type Room,
  type RoomOptions,
} from '../../../../src/games/tribunal/index.ts';

const ALIASES = ['Ana', 'Bo', 'Cy', 'Di', ...Array.from({ length: 12 }, (_, index) => `Guest ${index}`)];

/** One round: whom each seat accuses (null for no vote), and what the accused does. */
export interface Script {
  votes: (number | null)[];
  defense?: 'admit' | 'deny' | { onto: number; accepted: boolean };
}

/** Everyone accuses this seat, except its own player and the next, who accuse each other's neighbour. */
export function majority(seat: number, size = 4): Script['votes'] {
  const votes = Array.from({ length: size }, () => seat);
  return votes.with(seat, (seat + 1) % size).with((seat + 1) % size, (seat + 2) % size);
}

/** Plays the rounds by the real rules, and gives the room at each opening, at each verdict and at the end. */
export function play(scripts: Script[], options: Partial<RoomOptions> = {}): Room[] {
  let room = createRoom({ seed: 1, rounds: Math.max(scripts.length, 1), ...options });
  const apply = (action: Action) => {
    const result = act(room, action);
    if (!result.ok) throw new Error(`${action.type}: ${result.reason}`);
    room = result.room;
  };
  const ids = ALIASES.slice(0, scripts[0]?.votes.length).map((alias, seat) => {
    apply({ type: 'join', player: `p${seat}`, alias });
    return `p${seat}`;
  });
  apply({ type: 'start' });
  const moments = [room];
  for (const { votes, defense = 'deny' } of scripts) {
    for (const [seat, named] of votes.entries()) {
      if (named !== null)
        apply({ type: 'vote', player: `p${seat}`, accused: [`p${named}`], prediction: `p${named}` });
    }
    if (room.phase === 'caseVoting') apply({ type: 'timeUp' });
    const player = room.currentRound?.initialAccused;
    if (player && typeof defense === 'string') apply({ type: 'defend', player, defense });
    if (player && typeof defense === 'object') {
      const others = ids.filter((id) => id !== player);
      const target = others.find((id) => id === `p${defense.onto}`) ?? (others[0] as string);
      apply({ type: 'defend', player, defense: 'deflect', target });
      for (const judge of others) apply({ type: 'judge', player: judge, accept: defense.accepted });
    }
    moments.push(room);
    apply({ type: 'next' });
    moments.push(room);
  }
  return moments;
}
