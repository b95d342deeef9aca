import { GHOST_TRICKS, SENTINEL_TRICKS } from '../../../src/games/ghostgrid/ai/tricks.ts';
import {
  campaignScore,
  LEVELS,
  MAP_NAMES,
  type MapName,
  type Opponent,
  opponents,
  randomOpponent,
  type Side,
  scoreGame,
  simulateCampaign,
  simulateGames,
} from '../../../src/games/ghostgrid/index.ts';
import type { Row } from './table.ts';

export const GAMES = Number(process.env.GAMES ?? 400);
/** The opponents were not tuned on this seed, nor on those that follow it. */
export const SEED = Number(process.env.SEED ?? 600_000);

const BOTS = { ...opponents, random: randomOpponent, ...GHOST_TRICKS, ...SENTINEL_TRICKS };
type Bot = keyof typeof BOTS;
const SIDES = ['ghosts', 'sentinels'] as const;

/** `wins` is in per cent. */
interface Form {
  wins: number;
  points: number;
}

const measured = new Map<string, Record<Side, Form>>();

/** How `bot` does as `side` against `foe`. Each pairing is played once, and serves both sides. */
function formOf(bot: Bot, side: Side, foe: Bot, map: MapName): Form {
  const [ghosts, sentinels] = side === 'ghosts' ? [bot, foe] : [foe, bot];
  const key = [ghosts, sentinels, map].join();
  const forms = measured.get(key) ?? measure(BOTS[ghosts], BOTS[sentinels], map);
  measured.set(key, forms);
  return forms[side];
}

function measure(ghosts: Opponent, sentinels: Opponent, map: MapName): Record<Side, Form> {
  const points = { ghosts: 0, sentinels: 0 };
  const tally = simulateGames({ seed: SEED, map, ghosts, sentinels }, GAMES, (game) => {
    for (const side of SIDES) points[side] += scoreGame(game, side, 'hard').total / GAMES;
  });
  return {
    ghosts: { wins: (100 * tally.ghostWins) / GAMES, points: points.ghosts },
    sentinels: { wins: (100 * tally.sentinelWins) / GAMES, points: points.sentinels },
  };
}

const percent = (share: number): string => `${share.toFixed(1)}%`;
const inFull = ({ wins, points }: Form): string => `${percent(wins)}, ${Math.round(points)} points`;

function row(name: string, target: string, cell: (map: MapName) => [string, boolean]): Row {
  return { name, target, cells: MAP_NAMES.map(cell).map(([text, met]) => ({ text, met })) };
}

export function* balanceRows(): Generator<Row> {
  for (const side of SIDES) {
    yield row(`hard ${side} against hard`, side === 'ghosts' ? 'win 40–60%' : '', (map) => {
      const form = formOf('hard', side, 'hard', map);
      return [inFull(form), side === 'sentinels' || (form.wins >= 40 && form.wins <= 60)];
    });
  }
  for (const [foe, least] of [
    ['easy', 65],
    ['random', 90],
  ] as const) {
    for (const side of SIDES) {
      yield row(`hard ${side} against ${foe}`, `win ≥ ${least}%`, (map) => {
        const { wins } = formOf('hard', side, foe, map);
        return [percent(wins), wins >= least];
      });
    }
  }
  for (const foe of ['normal', 'hard'] as const) {
    for (const side of SIDES) {
      yield row(`easy, normal and hard ${side} against ${foe}`, 'wins rise', (map) => {
        const wins = LEVELS.map((level) => formOf(level, side, foe, map).wins);
        return [wins.map(percent).join(', '), wins.every((share, index) => share > (wins[index - 1] ?? -1))];
      });
    }
  }
  for (const [side, tricks] of [
    ['ghosts', GHOST_TRICKS],
    ['sentinels', SENTINEL_TRICKS],
  ] as const) {
    for (const trick of Object.keys(tricks) as Bot[]) {
      yield row(`${trick} against hard`, "win ≤ 60%, under hard's points", (map) => {
        const form = formOf(trick, side, 'hard', map);
        return [inFull(form), form.wins <= 60 && form.points < formOf('hard', side, 'hard', map).points];
      });
    }
  }
}

export function* campaignRows(): Generator<Row> {
  const scoresOf = (player: Opponent): number[] =>
    Array.from({ length: GAMES }, (_, index) =>
      campaignScore(simulateCampaign({ seed: SEED + index, difficulty: 'hard' }, player)),
    );
  const mean = (scores: number[]): number => Math.round(scores.reduce((all, one) => all + one) / GAMES);
  const hard = scoresOf(opponents.hard);
  const rushes = [
    ['rush, k=1', 'sweep to layer 0'],
    ['rush, k=10', 'sweep to layer 0'],
    ['rush, k=1', 'camp on the exits'],
  ] as const;
  for (const [ghosts, sentinels] of rushes) {
    const rush = scoresOf({ ...BOTS[ghosts], sentinels: BOTS[sentinels].sentinels });
    const ahead = (100 * hard.filter((score, index) => score > (rush[index] as number)).length) / GAMES;
    const cells = [
      { text: percent(ahead), met: ahead >= 85 },
      { text: `${mean(hard)} to ${mean(rush)}`, met: true },
    ];
    yield { name: `hard beside ${ghosts} with ${sentinels}`, target: '≥ 85% of seeds', cells };
  }
}
