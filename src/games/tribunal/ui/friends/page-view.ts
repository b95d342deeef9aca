// The peer's view of a trial as this page shows it: with the players' names, and with its unsent moves as good as made.

import type { View } from '../../rules/view.ts';
import type { TrialLine } from '../../trial/lines.ts';
import type { Intent } from '../../trial/moves.ts';
import type { CaseView, TrialView } from '../../trial/view.ts';
import { aliasesOf } from './text.ts';

export function withNames(view: TrialView, members: readonly { name: string }[]): TrialView {
  const aliases = aliasesOf(
    view.players.map(({ id }) => id),
    members,
  );
  const named = <Seated extends { players: { alias: string }[] }>(seated: Seated): Seated => ({
    ...seated,
    players: seated.players.map((player, number) => ({ ...player, alias: aliases[number] ?? '' })),
  });
  return {
    ...named(view),
    cases: view.cases.map((each) => ({
      ...each,
      now: named(each.now),
      before: Object.fromEntries(
        Object.entries(each.before).map(([phase, was]) => [phase, named<View>(was)]),
      ),
    })),
    result: view.result && named(view.result),
  };
}

export function withUnsent(view: TrialView, unsent: readonly Intent[]): TrialView {
  if (unsent.length === 0) return view;
  const answered = unsent.flatMap((move) =>
    'answers' in move && move.type === view.phase ? move.answers.map((answer) => answer.case) : [],
  );
  const due = view.due.filter((index) => !answered.includes(index));
  const has = (type: Intent['type']): boolean => unsent.some((move) => move.type === type);
  const isDone = view.phase === 'setUp' ? has('open') : due.length === 0;
  return {
    ...view,
    due,
    players: view.players.map((player) =>
      isDone && player.id === view.viewer && player.attendance === 'awaited'
        ? { ...player, attendance: 'done' }
        : player,
    ),
    cases: view.cases.map((each) => withUnsentLines(each, unsent)),
    close: has('close') ? null : view.close,
    offered: [...view.offered, ...unsent.filter((move) => move.type === 'case')],
  };
}

function withUnsentLines(shown: CaseView, unsent: readonly Intent[]): CaseView {
  const asSent = (line: TrialLine): TrialLine => {
    const has = (type: Intent['type']): boolean =>
      unsent.some((move) => move.type === type && 'line' in move && move.line === line.id);
    if (has('strikeLine')) return { ...line, line: null, applaud: null, strike: null };
    return has('applaudLine') ? { ...line, isApplauded: true } : line;
  };
  return { ...shown, lines: shown.lines.map(asSent), unread: shown.unread.map(asSent) };
}
