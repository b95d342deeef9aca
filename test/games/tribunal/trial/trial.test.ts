import * as v from 'valibot';
import { describe, expect, test } from 'vitest';
import { updateSize } from '../../../../src/games/kit/match-rules.ts';
import { createRandom } from '../../../../src/games/kit/random.ts';
import { MAX_UPDATE_BYTES } from '../../../../src/games/kit/webxdc.ts';
import { act, botAction, createRoom, viewFor } from '../../../../src/games/tribunal/index.ts';
import { MAX_FIELD_LENGTH } from '../../../../src/games/tribunal/packs/pack.ts';
import { DECK } from '../../../../src/games/tribunal/rules/cases.ts';
import { MAX_LINE_LENGTH } from '../../../../src/games/tribunal/rules/lines.ts';
import {
  MAX_CASES,
  MAX_HEARD,
  MoveSchema,
  VOTES_PER_MOVE,
} from '../../../../src/games/tribunal/trial/moves.ts';
import { TRIAL_RULES } from '../../../../src/games/tribunal/trial/rules.ts';
import { awaitedMembers, trialOf } from '../../../../src/games/tribunal/trial/trial.ts';
import { trialView } from '../../../../src/games/tribunal/trial/view.ts';
import { leave, newLog, OPEN, playUntil, randomMoves, send, verdictsOf, viewOf } from './play.ts';

const opened = (members: number, id?: string) => send(newLog(members, id), 0, OPEN);
const ballot = (log, member: number) => randomMoves(viewOf(log, member), createRandom(member));

describe('setting up', () => {
  test('only the creator opens, and bots fill the room to four', () => {
    expect(trialOf(send(newLog(2), 1, OPEN)).phase).toBe('setUp');
    expect(awaitedMembers(trialOf(newLog(2)))).toEqual([0]);
    const sizes = [2, 3, 4, 7].map((members) => trialOf(opened(members)).players);
    expect(sizes.map(({ length }) => length)).toEqual([4, 4, 4, 7]);
    expect(sizes[0].filter((id) => id.startsWith('bot:'))).toHaveLength(2);
  });

  test('the next member opens if the creator left without doing so, and not otherwise', () => {
    const spicy = { ...OPEN, mode: 'spicy' };
    expect(awaitedMembers(trialOf(leave(newLog(3), 0)))).toEqual([1]);
    expect(trialOf(send(leave(newLog(3), 0), 1, spicy)).cases[0].mode).toBe('spicy');
    expect(trialOf(send(leave(opened(3), 0), 1, spicy)).cases[0].mode).toBe('normal');
  });

  test("the creator's cases are played if they come before the opening, and nobody else's", () => {
    const own = (text: string) => ({ type: 'case', text, title: 'Title' });
    const log = send(send(newLog(3), 0, own('A?'), own('B?'), OPEN, own('Late?'), OPEN), 1, own('Other?'));
    const { cases } = trialOf(log);
    expect(cases).toHaveLength(5);
    expect(cases.flatMap(({ own }) => own?.text ?? []).sort()).toEqual(['A?', 'B?']);
  });

  test('the built-in cases are of the mode, of different kinds, and not heard before', () => {
    const normal = DECK.filter(({ mode }) => mode === 'normal');
    const heard = normal.filter((_, index) => index % 5 > 0).map(({ id }) => id);
    const { cases } = trialOf(send(newLog(2), 0, { ...OPEN, heard }));
    expect(cases.filter(({ id }) => /^normal-\w+-1$/.test(id))).toHaveLength(5);
    expect(new Set(trialOf(opened(2)).cases.map(({ category }) => category)).size).toBe(5);
    const narrow = normal.slice(0, MAX_HEARD).map(({ id }) => id);
    expect(trialOf(send(newLog(2), 0, { ...OPEN, heard: narrow })).cases).toHaveLength(5);
  });

  test('every player gets the first seat, which loses ties, about equally often', () => {
    const firsts = Array.from({ length: 80 }, (_, id) => trialOf(opened(4, `m${id}`)).cases)
      .flat()
      .map(({ room }) => room.players[0].id);
    for (const id of ['0', '1', '2', '3'])
      expect(firsts.filter((first) => first === id).length).toBeGreaterThan(70);
  });
});

describe('playing', () => {
  test.each([2, 3, 4, 7])("with %i members, each case's points are those that act gives", (members) => {
    for (let seed = 0; seed < 6; seed++) {
      const log = playUntil(opened(members, `m${seed}`), 'finished', seed);
      const trial = trialOf(log);
      const totals = {};
      trial.cases.forEach(({ id, mode, category, room: played, seed: botSeed }, index) => {
        let room = createRoom({ seed: 0, rounds: 1, cases: [{ id, mode, category }] });
        const play = (action) => ({ room } = act(room, action));
        for (const { id: player } of played.players) play({ type: 'join', player, alias: player });
        play({ type: 'start' });
        while (room.phase !== 'scoring') {
          const [player] = viewFor(room, null).waitingFor;
          const sent = log.moves[player]?.filter(({ type }) => type === room.phase);
          const type = { caseVoting: 'vote', defense: 'defend', defenseVoting: 'judge' }[room.phase];
          const answer = sent?.flatMap(({ answers }) => answers).find((each) => each.case === index);
          play(answer ? { ...answer, type, player } : botAction(viewFor(room, player), botSeed));
        }
        expect(played.players).toEqual(room.players);
        for (const { id: player, score } of room.players) totals[player] = (totals[player] ?? 0) + score;
      });
      const { players } = viewOf(log, 0).result;
      expect(Object.fromEntries(players.map(({ id, score }) => [id, score]))).toEqual(totals);
      const first = players.filter(({ rank, id }) => rank === 1 && !id.startsWith('bot:'));
      expect(TRIAL_RULES.winners(trial)).toEqual(first.map(({ id }) => Number(id)));
      const visits = log.moves.map((sent) =>
        sent
          .filter((move) => 'answers' in move)
          .map(({ type }) => type)
          .join(' '),
      );
      for (const types of visits)
        expect(types).toMatch(/^caseVoting caseVoting( defense)?( defenseVoting)?$/);
    }
  });

  test('a phase waits only for those who have something to answer', () => {
    const log = playUntil(opened(7), 'defense');
    const accused = trialOf(log).cases.map(({ room }) => Number(room.currentRound.initialAccused));
    expect(awaitedMembers(trialOf(log))).toEqual([...new Set(accused)].sort());
    expect(awaitedMembers(trialOf(log)).length).toBeLessThan(7);
  });

  test('the ballots of one case change nothing in another', () => {
    const log = playUntil(opened(2), 'defense');
    for (const accused of trialOf(log).players.slice(1)) {
      const other = structuredClone(log);
      for (const { answers } of other.moves.map((sent) => sent.at(-2))) answers[0].prediction = accused;
      other.moves[0].at(-2).answers[0].accused = [accused];
      expect(verdictsOf(trialOf(other)).slice(1)).toEqual(verdictsOf(trialOf(log)).slice(1));
    }
  });

  test('a sent ballot is final, and an illegal one is ignored', () => {
    const log = playUntil(opened(3), 'finished');
    const second = { type: 'caseVoting', answers: [{ case: 0, accused: ['2'], prediction: '1' }] };
    expect(verdictsOf(trialOf(send(log, 1, second)))).toEqual(verdictsOf(trialOf(log)));
    const answers = [['1'], [], ['0', '0'], ['6']].map((accused, index) => ({
      case: index,
      accused,
      prediction: '0',
    }));
    expect(trialOf(send(opened(3), 1, { type: 'caseVoting', answers })).due[1]).toEqual([0, 1, 2, 3, 4]);
  });

  test("a defence that was sent before its sender's ballot is ignored", () => {
    const log = playUntil(opened(4), 'defense');
    const [member] = awaitedMembers(trialOf(log));
    const defended = send(log, member, ...ballot(log, member));
    const early = [defended.moves[member].at(-1), ...log.moves[member]];
    expect(trialOf(defended).due[member]).toEqual([]);
    expect(trialOf({ ...log, moves: log.moves.with(member, early) }).due).toEqual(trialOf(log).due);
  });

  test.each(['caseVoting', 'defense', 'defenseVoting'])(
    "in %s, a view does not depend on others' answers",
    (phase) => {
      const log = playUntil(opened(4), phase);
      const [other, viewer] = awaitedMembers(trialOf(log));
      const moves = [1, 2, 3, 4].map((seed) => randomMoves(viewOf(log, other), createRandom(seed)));
      const views = moves.map((move) => JSON.stringify(viewOf(send(log, other, ...move), viewer)));
      expect(new Set(moves.map((move) => JSON.stringify(move))).size).toBeGreaterThan(1);
      expect(new Set(views).size).toBe(1);
      expect(
        viewOf(log, viewer).cases.flatMap(({ now }) => now.players.filter(({ score }) => score)),
      ).toEqual([]);
    },
  );
});

describe('lines', () => {
  const log = playUntil(opened(7), 'finished');
  const linesFor = (played, member: number) => viewOf(played, member).cases[0].lines;
  const anonymous = linesFor(log, 0).findIndex(({ kind, applaud }) => kind === 'evidence' && applaud);
  const moveFor = (intent, played = log) => TRIAL_RULES.check(trialOf(played), 0, intent).move;
  const applaud = moveFor(linesFor(log, 0)[anonymous].applaud);

  test('only the evidence against the accused is read, one line from each accuser', () => {
    for (const { charge, lines } of viewOf(log, 0).cases) {
      const evidence = lines.filter(({ kind }) => kind === 'evidence');
      expect(evidence.map(({ about }) => about)).toEqual(charge.accusers.map(() => charge.accused));
    }
  });

  test('applause reveals the author of the best line, and changes no result', () => {
    expect(linesFor(log, 0)[anonymous].author).toBeNull();
    const applauded = send(log, 0, applaud, applaud);
    expect(linesFor(applauded, 0)[anonymous]).toMatchObject({
      applause: 1,
      isApplauded: true,
      author: applaud.author,
    });
    expect(viewOf(applauded, 0).result).toEqual(viewOf(log, 0).result);
  });

  test('a member applauds one line a case, and never their own', () => {
    const author = Number(applaud.author);
    expect(linesFor(log, author)[anonymous].applaud).toBeNull();
    expect(linesFor(send(log, author, applaud), 0)[anonymous].applause).toBe(0);
    const second = linesFor(log, 0).findLast((line) => line.applaud);
    const counted = linesFor(send(log, 0, moveFor(second.applaud), applaud), 0).filter(
      ({ applause }) => applause,
    );
    expect(counted.map(({ id }) => id)).toEqual([second.id]);
    expect(moveFor(second.applaud, send(log, 0, applaud))).toBeUndefined();
    expect(second.id).not.toBe(linesFor(log, 0)[anonymous].id);
  });

  test('a member who has applauded or left is offered no line to applaud', () => {
    for (const played of [send(log, 0, applaud), leave(log, 0)])
      expect(linesFor(played, 0).filter((line) => line.applaud)).toEqual([]);
  });

  test('an author is hidden from a member until they have applauded too', () => {
    const viewer = [1, 2].find((member) => String(member) !== applaud.author);
    const applauded = send(log, 0, applaud);
    expect(linesFor(applauded, viewer)[anonymous].author).toBeNull();
    expect(linesFor(send(applauded, viewer, applaud), viewer)[anonymous].author).toBe(applaud.author);
  });

  const { strike: striking, line: words } = linesFor(log, 0)[anonymous];
  const strike = moveFor(striking);

  test("a blocked member's typed words are in no view of their blocker's, and their votes count", () => {
    const [open, hidden] = [[], [Number(applaud.author)]].map((blocked) =>
      trialView(trialOf(log), 0, blocked),
    );
    expect(JSON.stringify(open.cases[0])).toContain(words.text);
    expect(JSON.stringify(hidden.cases[0])).not.toContain(words.text);
    expect(hidden.result).toEqual(open.result);
  });

  test('the creator strikes a line out for everyone, and whoever applauded it may applaud another', () => {
    const struck = send(log, 0, applaud, strike);
    for (const member of log.moves.keys()) {
      const view = viewOf(struck, member);
      expect(view.cases[0].lines[anonymous]).toMatchObject({
        line: null,
        applause: 0,
        author: null,
        applaud: null,
      });
      expect(JSON.stringify(view.cases[0])).not.toContain(JSON.stringify(words.text));
      expect(view.result).toEqual(viewOf(log, member).result);
    }
    const other = linesFor(struck, 0).findLast((line) => line.applaud);
    expect(
      linesFor(send(struck, 0, moveFor(other.applaud, struck)), 0).filter(({ applause }) => applause),
    ).toMatchObject([{ id: other.id }]);
  });

  test("nobody else strikes a line until the creator has left, and the creator's strikes outlast them", () => {
    const lineAfter = (played) => linesFor(played, 2)[anonymous].line;
    expect(linesFor(log, 1).map((line) => line.strike)).not.toContainEqual(expect.anything());
    expect(lineAfter(send(log, 1, strike))).toEqual(words);
    expect(lineAfter(send(log, 0, { ...strike, case: 1 }))).toEqual(words);
    expect(lineAfter(leave(send(log, 0, strike), 0))).toBeNull();
    expect(linesFor(leave(log, 0), 1)[anonymous].strike).toEqual(striking);
    expect(lineAfter(send(leave(log, 0), 1, strike))).toBeNull();

    const withoutSecond = { type: 'close', phase: 'defenseVoting', counted: [0, 2, 3, 4, 5, 6], seen: [] };
    const closed = leave(send(log, 0, withoutSecond), 0);
    expect(lineAfter(send(closed, 1, strike))).toEqual(words);
    expect(lineAfter(send(closed, 2, strike))).toBeNull();
  });
});

describe("a group's next trial", () => {
  const own = { type: 'case', text: 'Who?', title: 'Own Title' };
  const log = playUntil(send(newLog(4), 0, own, OPEN), 'finished');
  const legacy = TRIAL_RULES.legacy(trialOf(log));
  const old = [0, 1, 2, 3].flatMap((member) =>
    ['1', '2', '3'].map((n) => ({ member, key: `suave-ego-${n}` })),
  );
  const earlier = () => [{ titles: old, played: ['normal-ego-1', 'pack-1'] }, legacy];
  const titlesIn = (next, blocked = []) =>
    trialView(trialOf(next), 1, blocked, [], earlier).players.map(({ titles }) => titles);

  test("takes each member's last three titles from the table, and its opener learns the cases heard", () => {
    const { cases } = trialOf(log);
    for (const [member, titles] of titlesIn(newLog(4)).entries()) {
      const won = cases
        .filter(({ room }) => room.history[0].finalAccused === `${member}`)
        .map(({ id }) => (id === 'own-1' ? { text: 'Own Title' } : { caseId: id }));
      const before = ['1', '2', '3'].map((n) => ({ caseId: `suave-ego-${n}` }));
      expect(titles).toEqual([...before, ...won].slice(-3));
    }
    expect(trialView(trialOf(newLog(4)), 0, [], [], earlier).heard).toEqual({
      builtIn: ['normal-ego-1', ...cases.map(({ id }) => id).filter((id) => id !== 'own-1')],
      fromPacks: ['pack-1'],
    });
  });

  test("hides a blocked member's title, even when someone else has brought it", () => {
    const brought = { type: 'titles', member: 2, titles: [{ text: 'Own Title' }] };
    for (const next of [newLog(4), send(leave(newLog(4), 0), 1, brought, OPEN)]) {
      expect(titlesIn(next, [3]).flat()).toContainEqual({ text: 'Own Title' });
      expect(titlesIn(next, [0]).flat()).not.toContainEqual({ text: 'Own Title' });
    }
  });
});

test('the largest update of each kind fits, with seven members and four-byte characters', () => {
  const text = '🦉'.repeat(MAX_LINE_LENGTH);
  // Longer than any player of a trial of seven, and the longest that the schema lets through.
  const player = 'bot:zigzag';
  const seven = (value) => Array(7).fill(value);
  const full = (answer, count = MAX_CASES) => Array(count).fill({ case: 0, ...answer });
  const charge = { accused: '6', accusers: seven('6') };
  const moves = [
    { type: 'case', text, title: text, packText: '🦉'.repeat(MAX_FIELD_LENGTH) },
    { type: 'titles', member: 6, titles: Array(3).fill({ text }) },
    { ...OPEN, heard: Array(MAX_HEARD).fill('x'.repeat(24)) },
    {
      type: 'caseVoting',
      showsUnread: true,
      opener: 6,
      answers: full(
        {
          accused: [player, player],
          prediction: player,
          evidence: Array(2).fill({ about: player, line: { text } }),
        },
        VOTES_PER_MOVE,
      ),
    },
    { type: 'defense', answers: full({ ...charge, defense: 'deflect', target: player, plea: { text } }) },
    { type: 'defenseVoting', answers: full({ ...charge, target: player, accept: false }) },
    { type: 'close', phase: 'defenseVoting', counted: seven(6), seen: seven(9999) },
    { type: 'applause', case: 0, author: player, kind: 'evidence' },
    { type: 'strike', case: 0, text },
  ];
  expect(moves.map(({ type }) => type)).toEqual(
    MoveSchema.options.map(({ entries }) => entries.type.literal),
  );
  for (const move of moves) {
    expect(v.is(MoveSchema, move)).toBe(true);
    expect(updateSize(TRIAL_RULES, move, 7)).toBeLessThanOrEqual(MAX_UPDATE_BYTES);
  }
  // These would take six bytes each in JSON.
  for (const wide of ['\u0001', '\ud800'])
    expect(v.is(MoveSchema, { ...moves[0], text: `a${wide}` })).toBe(false);
  expect(v.is(MoveSchema, { ...moves[0], text: `${text}a` })).toBe(false);
});
