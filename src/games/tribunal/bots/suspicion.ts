import { createRandom } from '../../kit/random.ts';
import type { View } from '../rules/view.ts';
import { botOf } from './cast.ts';

const WEIGHT = { vice: 5, title: 3, grudge: 5, botRumour: 2, personRumour: 5, whim: 3 };

/**
 * Whom a bot wants to see convicted: whoever last deflected onto it, or the best placed of those who last
 * put it in the dock. It forgives them once they take a title. Anyone can work this out from their view.
 */
export function grudgeOf(botId: string, { history, players }: View): string | null {
  let enemy: string | null = null;
  for (const { initialAccused, target, finalAccused, accusers, scores } of history) {
    if (target === botId) enemy = initialAccused;
    else if (initialAccused === botId) {
      const scoreOf = (id: string): number => scores[players.findIndex((player) => player.id === id)] ?? 0;
      enemy = [...accusers].sort((a, b) => scoreOf(b) - scoreOf(a))[0] ?? null;
    }
    if (finalAccused === enemy) enemy = null;
  }
  return players.some(({ id, present }) => id === enemy && present) ? enemy : null;
}

/** How guilty each player looks to the viewer, a bot, in the current case. */
export function suspicions(view: View, botId: string, seed: number | string): (id: string) => number {
  const { number = 0, category = '' } = view.currentRound ?? {};
  const enemy = grudgeOf(botId, view);
  const weigh = (id: string): number => {
    const suspect = botOf(id);
    const titles = view.history.filter((past) => past.finalAccused === id && past.category === category);
    // Every bot hears the same rumours. People show no vices, so more is rumoured of them.
    const rumour = createRandom(seed, number, id).int(0, suspect ? WEIGHT.botRumour : WEIGHT.personRumour);
    return (
      (suspect?.vices.includes(category) ? WEIGHT.vice : 0) +
      (titles.length > 0 ? WEIGHT.title : 0) +
      (id === enemy ? WEIGHT.grudge : 0) +
      rumour +
      createRandom(seed, number, id, botId).int(0, WEIGHT.whim)
    );
  };
  const weights = new Map(view.players.map(({ id }) => [id, weigh(id)]));
  return (id) => weights.get(id) ?? 0;
}
