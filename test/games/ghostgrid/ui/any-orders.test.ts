import fc from 'fast-check';
import { expect, test } from 'vitest';
import { playMatch, startMatch } from '../../../../src/games/ghostgrid/index.ts';
import {
  chooseCount,
  chooseNext,
  type Desk,
  drop,
  openDesk,
  order,
  pickNode,
  spreadOut,
  turnOf,
  undo,
} from '../../../../src/games/ghostgrid/ui/orders/desk.ts';
import { carryOver } from '../../../../src/games/ghostgrid/ui/orders/draft.ts';
import { refereeOf } from '../../../../src/games/ghostgrid/ui/orders/referee.ts';
import { sideView } from '../../../../src/games/ghostgrid/ui/side-view.ts';

const GESTURES: ((desk: Desk, number: number) => Desk)[] = [
  (desk, number) => pickNode(desk, number % desk.view.nodes.length),
  (desk, number) => pickNode({ ...desk, patrolling: true }, number % desk.view.nodes.length),
  (desk, number) => chooseCount(desk, number % 5),
  (desk, number) => (desk.view.side === 'ghosts' ? drop(desk, number) : desk),
  (desk) => order(desk, { kind: 'auto' }),
  chooseNext,
  spreadOut,
  undo,
];

test('whatever a player taps, turn after turn, the rules accept the turn that comes of it', () => {
  const gesture = fc.tuple(fc.nat(GESTURES.length - 1), fc.nat(120));
  const turns = fc.array(fc.array(gesture, { maxLength: 6 }), { minLength: 10, maxLength: 20 });
  const sides = fc.constantFrom('ghosts' as const, 'sentinels' as const);
  const property = fc.property(fc.nat(), sides, turns, (seed, side, taps) => {
    let match = startMatch({ seed, map: 'small', ghosts: 'easy', sentinels: 'easy', [side]: 'person' });
    const split = playMatch(match, { type: 'split', shares: [50, 30, 20] });
    if (split.ok) match = split.match;
    let draft = {};
    for (const turn of taps) {
      if (match.game.outcome) break;
      const view = sideView(match.game, side);
      const opening = openDesk(view, refereeOf(match.game, seed), carryOver(draft, view));
      const desk = turn.reduce((before, [kind, number]) => GESTURES[kind](before, number), opening);
      const played = playMatch(match, turnOf(desk));
      expect(played).toMatchObject({ ok: true });
      if (played.ok) match = played.match;
      draft = desk.draft;
    }
  });
  fc.assert(property, { numRuns: 60 });
});
