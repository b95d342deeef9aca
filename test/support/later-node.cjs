// A preload that gives any Node.js two ways of later ones: a global `localStorage`, and a warning on a NaN delay.
Object.defineProperty(globalThis, 'localStorage', { value: {}, configurable: true });

const { setTimeout: plain } = globalThis;
globalThis.setTimeout = (run, delay, ...args) => {
  if (Number.isNaN(delay)) process.emitWarning('A timer was set to NaN');
  return plain(run, delay, ...args);
};
