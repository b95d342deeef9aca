import type { RoundView, View } from '../../rules/view.ts';
import { aliasOf, t } from '../text.ts';

const PLEAS_A_DEFENSE = ['a', 'b', 'c'] as const;

/** What the accused says. It varies by round, and is the same on every screen. */
export function pleaOf(view: View, { defense, target, number, caseId }: RoundView): string {
  const variant = PLEAS_A_DEFENSE[(number + caseId.length) % PLEAS_A_DEFENSE.length] ?? 'a';
  return t(`plea.${defense ?? 'deny'}.${variant}`, { alias: aliasOf(view, target) });
}
