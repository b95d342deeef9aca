import { createRandom } from '../../kit/random.ts';
import { act } from '../rules/act.ts';
import type { Action } from '../rules/action.ts';
import type { Room } from '../rules/room.ts';
import { type View, viewFor } from '../rules/view.ts';
import { botOf } from './cast.ts';
import { suspicions } from './suspicion.ts';

/** A second accusation needs this much suspicion. */
const WORTH_NAMING = 7;
/** How much guiltier than its target the accused may look, and still have a deflection accepted. */
const BENEFIT_OF_DOUBT = 3;
const TRUE_TO_TEMPER = 80;

/** What the viewer does now, if it is a bot and is waited for. Keep `seed` the same for a whole game. */
export function botAction(view: View, seed: number | string): Action | null {
  const { currentRound: round, settings } = view;
  const bot = botOf(view.viewer);
  if (!bot || !round || !view.waitingFor.includes(bot.id)) return null;

  const player = bot.id;
  const random = createRandom(seed, round.number, view.phase, player);
  const suspicion = suspicions(view, player, seed);
  const ranked = random
    .shuffle(view.players.filter(({ playing }) => playing).map(({ id }) => id))
    .sort((a, b) => suspicion(b) - suspicion(a));
  const [prime, second] = ranked.filter((id) => id !== player);

  if (view.phase === 'defenseVoting') {
    const { target, initialAccused } = round;
    const fits = suspicion(target ?? '') + BENEFIT_OF_DOUBT >= suspicion(initialAccused ?? '');
    return { type: 'judge', player, accept: target !== player && fits };
  }
  if (view.phase === 'defense') {
    const usual = settings.defenses.includes(bot.temper) && random.chance(TRUE_TO_TEMPER);
    const defense = usual ? bot.temper : random.pick(settings.defenses);
    if (defense !== 'deflect') return { type: 'defend', player, defense };
    return prime ? { type: 'defend', player, defense, target: prime } : { type: 'timeUp' };
  }
  if (!prime) return null;
  const both = second && settings.maxAccusations > 1 && suspicion(second) >= WORTH_NAMING;
  return { type: 'vote', player, accused: both ? [prime, second] : [prime], prediction: ranked[0] ?? prime };
}

/** Plays every bot that the current phase waits for, and stops when that phase closes. */
export function playBots(before: Room, seed: number | string): Room {
  let room = before;
  for (const { id } of before.players) {
    const action = room.phase === before.phase && botOf(id) ? botAction(viewFor(room, id), seed) : null;
    const result = action && act(room, action);
    if (result?.ok) room = result.room;
  }
  return room;
}
