import { createRandom } from '../../../kit/random.ts';
import type { RoundView, View } from '../../rules/view.ts';
import { aliasOf, t } from '../text.ts';

const PLEAS_A_DEFENSE = ['a', 'b', 'c', 'd', 'e', 'f'] as const;

/** What the accused says. It is the same on every screen, and comes again only after all the others. */
export function pleaOf(view: View, round: RoundView): string {
  const { defense, target, number } = round;
  const used = view.history.filter((past) => past.number < number && past.defense === defense).length;
  const order = createRandom((view.history[0] ?? round).caseId).shuffle(PLEAS_A_DEFENSE);
  return t(`plea.${defense ?? 'deny'}.${order[used % order.length] ?? 'a'}`, {
    alias: aliasOf(view, target),
  });
}
