import { createHash } from 'node:crypto';
import * as v from 'valibot';
import type { Line } from './line.ts';

export const GuestSchema = v.object({
  seat: v.string(),
  /** Of the token, which is itself never kept. */
  digest: v.string(),
  standing: v.picklist(['host', 'player', 'watcher', 'left', 'removed']),
  /** What a watcher will be called when a seat comes free. */
  alias: v.string(),
  seq: v.number(),
});
export type Guest = v.InferOutput<typeof GuestSchema>;

/** Those who left are remembered so that they can return, and the removed so that they cannot. */
const REMEMBERED = 64;

function digestOf(token: string): string {
  return createHash('sha256').update(token).digest('base64url');
}

export function makeGuest(token: string, standing: Guest['standing']): Guest {
  const digest = digestOf(token);
  // Seats are public. This much of a digest tells nothing of its token, and is the same on a return.
  return { seat: digest.slice(0, 10), digest, standing, alias: '', seq: 0 };
}

/** Everyone a room knows, in the order that they came, and the line of each who is connected. */
export class GuestList {
  readonly lines = new Map<Guest, Line>();
  all: Guest[];

  constructor(guests: Guest[]) {
    this.all = guests;
  }

  withToken(token: string): Guest | undefined {
    const digest = digestOf(token);
    return this.all.find((guest) => guest.digest === digest);
  }

  online(standing: Guest['standing']): Guest[] {
    return this.all.filter((guest) => guest.standing === standing && this.lines.has(guest));
  }

  /** Puts a guest last. The list stays bounded however many come and go: the earliest absent are forgotten. */
  add(newcomer: Guest): void {
    const others = this.all.filter((guest) => guest !== newcomer);
    const forgotten = others
      .filter((guest) => !holdsPlace(guest) && !this.lines.has(guest))
      .slice(0, -REMEMBERED);
    this.all = [...others.filter((guest) => !forgotten.includes(guest)), newcomer];
  }
}

/** The host and the players keep their place while they are away. A watcher does not. */
export function holdsPlace({ standing }: Guest): boolean {
  return standing === 'host' || standing === 'player';
}
