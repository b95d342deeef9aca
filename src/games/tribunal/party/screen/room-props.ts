import type { Joined, Linked } from '../use-link.ts';
import type { Hosting } from './hosting.ts';

/** What each part of the shared screen is drawn from. */
export interface RoomProps {
  hosting: Hosting;
  /** As host. */
  link: Joined;
  /** As a player, if the host plays on this screen. */
  own: Linked;
  onSit(alias: string): void;
  onClose(): void;
}
