// Gives each module in this process a clock of its own.
import { AsyncLocalStorage } from 'node:async_hooks';

const running = new AsyncLocalStorage<{ ahead: number }>();
const realNow = Date.now;
Date.now = () => realNow() + (running.getStore()?.ahead ?? 0);

/** All that `run` starts reads this clock, which is `ahead` milliseconds fast. */
export function ownClock() {
  const clock = {
    ahead: 0,
    now: () => realNow() + clock.ahead,
    run: <Result>(work: () => Result) => running.run(clock, work),
  };
  return clock;
}
