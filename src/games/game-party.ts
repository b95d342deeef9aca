/** What a game brings to be played on phones. The listener, seats, locking and pausing are src/party's. */
export interface PartyRules {
  /**
   * Sets a table from the untrusted body of `POST /games/<id>/rooms`. It carries on from `saved`, a table's
   * last `save()`, after a restart or when the host sends a new body. `reason` is a sentence for the sender.
   */
  open(body: unknown, saved?: unknown): { ok: true; table: PartyTable } | { ok: false; reason: string };
}

/** One room's game. Times are milliseconds on the room's clock, which stops for a pause or a restart. */
export interface PartyTable {
  /** Null when the event was taken; otherwise the name of a refusal, and nothing has changed. */
  handle(event: PartyEvent, now: number): string | null;
  /** What everyone may know, as JSON. */
  view(now: number): unknown;
  /** What this seat alone may know, as JSON. No other page is ever sent it. */
  hand(seat: string): unknown;
  /** Changes with every phase. An action that names another step never reaches the table. */
  step(): number;
  /** When the table next wants a `tick`. */
  dueAt(): number | null;
  /** JSON, stored after every change. */
  save(): unknown;
}

export type PartyEvent =
  /** Refused as `roomFull`, the newcomer watches, and is offered again after each change. */
  | { type: 'join'; seat: string; alias: string }
  | { type: 'leave'; seat: string }
  /** The seats whose phones are connected. */
  | { type: 'presence'; online: string[] }
  /** `action` is untrusted. A null seat is the host. */
  | { type: 'act'; seat: string | null; action: unknown }
  | { type: 'tick' };
