import { describe, expect, test } from 'vitest';
import {
  type Action,
  type Case,
  hallScore,
  type Player,
  viewFor,
} from '../../../../src/games/tribunal/index.ts';
import {
  admit,
  defending,
  deflect,
  deny,
  FINISH,
  join,
  judgements,
  lobby,
  NEXT,
  play,
  refusalOf,
  START,
  scores,
  TIME_UP,
  votes,
  voting,
} from '../rooms.ts';

const judging = play(defending(), deflect('a', 'b'));

describe('refusals', () => {
  test.each([
    ['a>bc?a', 2, null],
    ['a>?b', 2, 'accusationCount'],
    ['a>bb', 2, 'accusationCount'],
    ['a>bcd', 2, 'accusationCount'],
    ['a>bc', 1, 'accusationCount'],
    ['a>ba', 2, 'namedSelf'],
    ['a>z?b', 2, 'namedAbsent'],
    ['a>b?z', 2, 'namedAbsent'],
    ['z>a', 2, 'notPlaying'],
  ] as const)('the vote %s, with up to %i accusations, gives %s', (ballot, maxAccusations, refusal) => {
    expect(refusalOf(voting('abcd', { maxAccusations }), votes(ballot)[0])).toBe(refusal);
  });

  test.each([
    ['only the accused defends', defending(), admit('b'), 'notAccused'],
    ['with a defence on offer', defending({ defenses: ['admit'] }), deny('a'), 'defenseNotOffered'],
    ['a deflection points at someone else', defending(), deflect('a', 'a'), 'namedSelf'],
    ['the accused does not judge it', judging, judgements('a+')[0], 'ownDeflection'],
    ['its target does', judging, judgements('b-')[0], null],
  ])('%s', (_, room, action, refusal) => {
    expect(refusalOf(room, action)).toBe(refusal);
  });

  const moves = [START, ...votes('a>b'), admit('a'), ...judgements('c+'), TIME_UP, NEXT, FINISH];
  test.each([
    ['lobby', lobby(), 'start finish'],
    ['caseVoting', voting(), 'vote timeUp finish'],
    ['defense', defending(), 'defend timeUp finish'],
    ['defenseVoting', judging, 'judge timeUp finish'],
    ['scoring', play(defending(), admit('a')), 'next finish'],
    ['finished', play(voting(), FINISH), ''],
  ])('in %s, every other move is out of phase', (phase, room, allowed) => {
    expect(room.phase).toBe(phase);
    expect(moves.map((move) => refusalOf(room, move))).toEqual(
      moves.map(({ type }) => (allowed.includes(type) ? null : 'wrongPhase')),
    );
  });

  test.each([
    [null],
    ['start'],
    [{}],
    [{ type: 'constructor' }],
    [{ type: 'join', player: 7, alias: 'x' }],
    [{ type: 'join', player: 'e' }],
    [{ type: 'vote', player: 'a', accused: 'b', prediction: 'b' }],
    [{ type: 'vote', player: 'a', accused: ['b'] }],
    [{ type: 'defend', player: 'a', defense: 'deflect' }],
    [{ type: 'judge', player: 'b', accept: 'yes' }],
  ])('%j is a bad action', (action) => {
    expect(refusalOf(voting(), action)).toBe('badAction');
  });
});

describe('the vote', () => {
  test('it can be changed until the last vote closes it', () => {
    const room = play(voting(), votes('a>b c>b b>a a>d c>d'));
    expect(room.phase).toBe('caseVoting');
    expect(play(room, votes('d>b')).currentRound).toMatchObject({ initialAccused: 'd', tie: null });
  });

  const sameKind: Case[] = [...'xy'].map((id) => ({ id, mode: 'normal', category: 'drama' }));
  const twoKinds: Case[] = [...'xy'].map((id) => ({ id, mode: 'normal', category: id }));
  test.each([
    ['the most titles in its category', sameKind, 'c', 'titles'],
    ['the earliest seat, whatever the titles in other categories', twoKinds, 'b', 'seat'],
  ])('a tie goes to %s', (_, cases, initialAccused, rule) => {
    const room = play(
      voting('abcd', { cases }),
      votes('a>c'),
      TIME_UP,
      admit('c'),
      NEXT,
      votes('a>c b>c c>b d>b'),
    );
    expect(viewFor(room, null).currentRound).toMatchObject({
      initialAccused,
      tie: { between: ['b', 'c'], rule },
    });
  });

  test('ids that name parts of an object are ids like any other', () => {
    const ids = ['__proto__', 'constructor', 'toString', 'length'];
    const ballots = ids
      .slice(1)
      .map((player): Action => ({ type: 'vote', player, accused: ['__proto__'], prediction: player }));
    const room = play(
      lobby(''),
      ids.map((id) => join(id)),
      START,
      ballots,
      TIME_UP,
      admit('__proto__'),
    );
    expect(scores(room)).toEqual([0, 2, 2, 2]);
  });
});

describe('the verdict', () => {
  // a is accused by b, c and d. b is accused by a and c, and predicted by a and d.
  const ballots = votes('a>b b>a c>ab d>a?b');
  test.each([
    ['an admission', {}, [admit('a')], 'a', [0, 3, 3, 2]],
    ['a denial', {}, [deny('a')], 'a', [0, 3, 3, 2]],
    ['an accepted deflection', {}, [deflect('a', 'b'), judgements('b- c+ d+')], 'b', [5, 0, 2, 1]],
    ['a rejected deflection', {}, [deflect('a', 'b'), judgements('b- c- d+')], 'a', [0, 3, 3, 2]],
    ['a changed judgement', {}, [deflect('a', 'b'), judgements('c+ d+ c- b-')], 'a', [0, 3, 3, 2]],
    ['time up on a defence', { admitPoints: 4 }, [TIME_UP], 'a', [0, 3, 3, 2]],
    ['time up on one accept', {}, [deflect('a', 'b'), judgements('c+'), TIME_UP], 'b', [5, 0, 2, 1]],
    ['time up on an even split', {}, [deflect('a', 'b'), judgements('c+ d-'), TIME_UP], 'a', [0, 3, 3, 2]],
    ['time up on no judgement', {}, [deflect('a', 'b'), TIME_UP], 'a', [0, 3, 3, 2]],
    ['points for admitting', { admitPoints: 4 }, [admit('a')], 'a', [4, 3, 3, 2]],
    [
      'points for a title',
      { titlePoints: 1 },
      [deflect('a', 'b'), judgements('b+ c+ d+')],
      'b',
      [5, 1, 2, 1],
    ],
  ])('%s', (_, options, actions, guilty, totals) => {
    const room = play(voting('abcd', options), ballots, ...actions);
    const title = { caseId: room.currentRound?.caseId, round: 1 };
    expect(room).toMatchObject({
      phase: 'scoring',
      currentRound: { initialAccused: 'a', finalAccused: guilty },
    });
    expect(scores(room)).toEqual(totals);
    expect(room.players.map(({ titles }) => titles)).toEqual(
      [...'abcd'].map((id) => (id === guilty ? [title] : [])),
    );
  });

  test('with no accusation there is no accused, no points and no title', () => {
    const before = voting('abcd', { titlePoints: 3 });
    expect(play(before, TIME_UP)).toMatchObject({
      phase: 'scoring',
      players: before.players,
      currentRound: { initialAccused: null, finalAccused: null },
    });
  });
});

describe('the end', () => {
  test('finish drops an unscored round and keeps the scored ones', () => {
    const room = play(defending(), admit('a'), NEXT, votes('a>b b>a c>b d>b'), FINISH);
    expect(room).toMatchObject({ phase: 'finished', currentRound: null, history: { length: 1 } });
    expect(scores(room)).toEqual([0, 3, 3, 3]);
  });

  test('equal totals share a rank', () => {
    const room = play(voting(), votes('a>b b>a c>a d>a?b'), admit('a'));
    expect(viewFor(room, null).players.map(({ rank }) => rank)).toEqual([4, 1, 1, 3]);
  });

  test.each([
    [3, 1, 300],
    [25, 10, 2500],
    [20, 30, 667],
  ])('%i points in %i rounds score %i in the Hall of Fame', (score, rounds, expected) => {
    expect(hallScore({ score, optionalPoints: 0 } as Player, rounds)).toBe(expected);
  });

  test('the Hall of Fame leaves out the optional points', () => {
    const room = play(
      voting('abcd', { admitPoints: 4, titlePoints: 2 }),
      votes('a>b?a b>a c>a d>a'),
      admit('a'),
    );
    expect(room.players.map((player) => [player.score, hallScore(player, 1)])[0]).toEqual([7, 100]);
  });
});
