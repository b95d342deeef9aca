// Predicts a text bit by bit from what came before, for an arithmetic coder. It uses only + − × ÷ and
// square roots, whose results are the same in every JavaScript engine.

/** Codes one bit whose chance of being 1 is `chance` in 65,536: writes `bit`, or reads one. Gives that bit. */
export type BitCoder = (chance: number, bit: number) => number;

/** How many of the last characters each guess looks at. Two more guesses look at words. */
const ORDERS = [0, 1, 2, 3, 4, 6];
const GUESSES = ORDERS.length + 2;
const SLOT_BITS = 21;
const LEARNING_RATE = 0.003;

/** Gives a function that codes the next UTF-16 unit. A reader passes 0, and gets the unit back. */
export function createModel(codeBit: BitCoder): (unit: number) => number {
  const code = createBitModel(codeBit);
  const history: number[] = [];
  let word = 0;
  let lastWord = 0;

  return (wanted) => {
    const spelling = word || (history.at(-1) ?? 0);
    const contexts = ORDERS.map((order) => history.slice(history.length - order).reduce(mix, order));
    contexts.push(mix(7, spelling), mix(mix(8, lastWord), spelling));

    const width = code(contexts, 0, Number(wanted > 255)) ? 16 : 8;
    let prefix = 1;
    for (let place = width - 1; place >= 0; place--) {
      prefix = prefix * 2 + code(contexts, prefix * 32 + width, (wanted >> place) & 1);
    }
    const unit = prefix - (1 << width);

    history.push(unit);
    if (unit > 64) word = mix(word, unit < 128 ? unit | 32 : unit);
    else if (word !== 0) [lastWord, word] = [word, 0];
    return unit;
  };
}

/** Asks each context what followed it before, and weighs the guesses by how such guesses have done. */
function createBitModel(codeBit: BitCoder): (contexts: number[], prefix: number, wanted: number) => number {
  // For each context, by hash: how far its chance of a 1 is from even, its count, and a check on collisions.
  const leanings = new Float32Array(1 << SLOT_BITS);
  const counts = new Uint8Array(1 << SLOT_BITS);
  const checks = new Uint8Array(1 << SLOT_BITS);
  const weights = new Float64Array(GUESSES * 8).fill(0.3);
  const guesses = Array.from({ length: GUESSES }, () => ({
    slot: 0,
    count: 0,
    leaning: 0,
    kind: 0,
    odds: 0,
  }));

  return (contexts, prefix, wanted) => {
    let sum = 0;
    guesses.forEach((guess, at) => {
      const hash = mix(contexts[at] ?? 0, prefix);
      guess.slot = hash >>> (32 - SLOT_BITS);
      const isKnown = checks[guess.slot] === (hash & 255);
      checks[guess.slot] = hash;
      guess.count = isKnown ? (counts[guess.slot] ?? 0) : 0;
      guess.leaning = isKnown ? (leanings[guess.slot] ?? 0) : 0;
      const neverErred = Math.abs(guess.leaning) > 0.4999 - 0.25 / (guess.count + 0.5);
      guess.kind = at * 8 + Math.min(guess.count, 3) * 2 + Number(neverErred);
      guess.odds = logOdds(guess.leaning);
      sum += (weights[guess.kind] ?? 0) * guess.odds;
    });
    const chance = logistic(sum);
    const bit = codeBit(Math.min(Math.max(Math.floor(chance * 65536), 1), 65535), wanted);
    for (const { slot, count, leaning, kind, odds } of guesses) {
      weights[kind] = (weights[kind] ?? 0) + LEARNING_RATE * (bit - chance) * odds;
      leanings[slot] = leaning + (bit - 0.5 - leaning) / (count + 1.5);
      counts[slot] = Math.min(count + 1, 255);
    }
    return bit;
  };
}

function mix(hash: number, value: number): number {
  const mixed = Math.imul(hash + value + 1, 0x2f0b4c47);
  return Math.imul(mixed ^ (mixed >>> 15), 0x85ebca6b);
}

/** Close to ln(p ÷ (1 − p)), for p = ½ + leaning. */
function logOdds(leaning: number): number {
  const root = Math.sqrt(Math.sqrt(Math.sqrt((0.5001 + leaning) / (0.5001 - leaning))));
  return 4 * (root - 1 / root);
}

/** Close to 1 ÷ (1 + e^−x). */
function logistic(x: number): number {
  let power = 1 + Math.min(Math.abs(x), 20) / 256;
  for (let doubling = 0; doubling < 8; doubling++) power *= power;
  return (x > 0 ? power : 1) / (1 + power);
}
