import type { JSX } from 'preact';
import type { AutopilotTurn } from '../../duel/autopilot.ts';
import { sideOf } from '../../duel/duel.ts';
import { t } from '../text.ts';
import type { PlayerDuel } from './progress.ts';
import { duelText } from './text.ts';

interface AutopilotRoundsProps {
  duel: PlayerDuel;
  index: number;
  turns: AutopilotTurn[];
}

/** For each member, the rounds of one game in which they played as the autopilot does. */
export function AutopilotRounds({ duel: { me, friend }, index, turns }: AutopilotRoundsProps): JSX.Element {
  const roundsOf = (member: number): string =>
    rangesOf(turns.filter(({ side }) => side === sideOf(member, index)).map(({ round }) => round)) ||
    duelText('autopilot.none');
  return (
    <p class="hint autopilot-rounds">
      {duelText('autopilot.rounds')}
      <br />
      {duelText('you')}: <bdi>{roundsOf(me)}</bdi>
      <br />
      <bdi>{friend}</bdi>: <bdi>{roundsOf(1 - me)}</bdi>
    </p>
  );
}

/** Such as "1–4, 7", for rising numbers. */
function rangesOf(rounds: number[]): string {
  const firsts = rounds.filter((round) => !rounds.includes(round - 1));
  const lasts = rounds.filter((round) => !rounds.includes(round + 1));
  return firsts
    .map((first, index) => [...new Set([first, lasts[index] ?? first])].map((end) => t.number(end)).join('–'))
    .join(', ');
}
