import { expect, test } from 'vitest';
import type { Action, RoomOptions } from '../../../../src/games/tribunal/index.ts';
import {
  hearBots,
  perform,
  type Session,
  tick,
  turnOf,
} from '../../../../src/games/tribunal/ui/local/session.ts';
import { deflect, join, leave, lobby, play, START, votes } from '../rooms.ts';

const BOTS = ['mochi', 'tango', 'pixel'].map((name) => join(`bot:${name}`, name));

function sitting(people: string, bots: Action[], options: Partial<RoomOptions> = {}): Session {
  const room = play(lobby(people, options), bots);
  return perform({ seed: 's', room, ownCases: [], outOfTime: [], secondsLeft: null }, START);
}

const after = (session: Session, actions: Action[]) => actions.reduce(perform, session);
const wait = (session: Session, seconds: number): Session =>
  seconds ? wait(tick(session), seconds - 1) : session;

test('bots vote at once, and the device goes round the people in seat order', () => {
  const session = sitting('ab', BOTS);
  expect(session.room.currentRound?.votes.length).toBe(3);
  expect([session, after(session, votes('a>b'))].map(turnOf)).toEqual(['a', 'b']);
});

test('a phase that waits for bots alone waits for the people to call on them', () => {
  const session = after(sitting('ab', BOTS, { timerSeconds: 5 }), [leave('a'), leave('b')]);
  expect(session).toMatchObject({ room: { phase: 'defense' }, secondsLeft: null });
  expect(hearBots(session).room.phase).not.toBe('defense');
});

test('without a timer, no time passes', () => {
  const session = sitting('abcd', []);
  expect(wait(session, 999)).toEqual(session);
});

test('each person has the whole time, and one who runs out loses only their own vote', () => {
  const first = wait(sitting('abcd', [], { timerSeconds: 10 }), 9);
  expect([turnOf(first), first.secondsLeft]).toEqual(['a', 1]);
  const second = tick(first);
  expect([turnOf(second), second.secondsLeft]).toEqual(['b', 10]);
  expect(after(second, votes('b>a c>a d>a')).room).toMatchObject({
    phase: 'defense',
    currentRound: { votes: { length: 3 } },
  });
});

test('someone who ran out of time has their turn in the next phase', () => {
  const session = after(wait(sitting('abcd', [], { timerSeconds: 10 }), 10), [
    ...votes('b>c c>b d>b'),
    deflect('b', 'c'),
  ]);
  expect(turnOf(session)).toBe('a');
});

test('when everyone runs out of time, the case is dismissed', () => {
  expect(wait(sitting('abcd', [], { timerSeconds: 10 }), 40).room).toMatchObject({
    phase: 'scoring',
    currentRound: { finalAccused: null },
  });
});

test('a late arrival does not restart the clock', () => {
  expect(perform(wait(sitting('abcd', [], { timerSeconds: 10 }), 4), join('e')).secondsLeft).toBe(6);
});
