export type Cancel = () => void;

/** Time, as something that a test can wind forward. */
export interface Clock {
  now(): number;
  after(ms: number, run: () => void): Cancel;
}

export const SYSTEM_CLOCK: Clock = {
  now: () => Date.now(),
  after(ms, run) {
    const timer = setTimeout(run, ms);
    return () => clearTimeout(timer);
  },
};

export function every(clock: Clock, ms: number, run: () => void): Cancel {
  const beat = (): void => {
    cancel = clock.after(ms, beat);
    run();
  };
  let cancel = clock.after(ms, beat);
  return () => cancel();
}

/** A room's own time, which stands still while it is paused. */
export class Stopwatch {
  readonly #clock: Clock;
  #counted: number;
  #runningSince: number | null;

  constructor(clock: Clock, elapsed: number, paused: boolean) {
    this.#clock = clock;
    this.#counted = elapsed;
    this.#runningSince = paused ? null : clock.now();
  }

  get elapsed(): number {
    return this.#counted + (this.#runningSince === null ? 0 : this.#clock.now() - this.#runningSince);
  }

  get paused(): boolean {
    return this.#runningSince === null;
  }

  set paused(wanted: boolean) {
    this.#counted = this.elapsed;
    this.#runningSince = wanted ? null : this.#clock.now();
  }
}
