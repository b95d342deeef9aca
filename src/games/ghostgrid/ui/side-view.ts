import { type Game, type Ghost, isActive, type Sentinel, type Side } from '../rules/game.ts';
import { type GhostsView, ghostsView, type SentinelsView, sentinelsView } from '../rules/views.ts';

/** All that a person may know. The board and the orders are made from this, never from the game. */
export type SideView = GhostsView | SentinelsView;
export type Agent = Ghost | Sentinel;

export function sideView(game: Game, side: Side): SideView {
  return side === 'ghosts' ? ghostsView(game) : sentinelsView(game);
}

/** The agents that can still take orders. */
export function agentsOf(view: SideView): Agent[] {
  const agents: Agent[] = view.side === 'ghosts' ? view.ghosts : view.sentinels;
  return agents.filter(isActive);
}
