import type * as Progress from 'cli-progress';
import { Command, InvalidArgumentError, Option } from 'commander';
import { load } from '../data/package.ts';
import {
  campaignScore,
  gameScores,
  LEVELS,
  type Level,
  MAP_NAMES,
  type MapName,
  makeReplay,
  opponents,
  randomOpponent,
  STAGES,
  simulateCampaign,
  simulateGames,
} from '../games/ghostgrid/index.ts';

const BOTS = { random: randomOpponent, ...opponents };
const MAX_GAMES = 1_000_000;

interface Options {
  seed: number;
  games: number;
  map: MapName;
  ghosts: keyof typeof BOTS;
  sentinels: keyof typeof BOTS;
  player: keyof typeof BOTS;
  difficulty: Level;
  campaign?: boolean;
  json?: boolean;
}

export function simulateCommand(): Command {
  const bot = (flags: string, description: string): Option =>
    new Option(flags, description).choices(Object.keys(BOTS)).default('hard');
  const forGames = [
    new Option('--games <N>', 'how many games to play').argParser(integer(1, MAX_GAMES)).default(100),
    new Option('--map <M>', 'the size of their worlds').choices(MAP_NAMES).default('small'),
    bot('--ghosts <AI>', 'who plays the Ghosts'),
    bot('--sentinels <AI>', 'who plays the Sentinels'),
  ];
  const forCampaign = [
    bot('--player <AI>', "who takes the player's seat in the campaign"),
    new Option('--difficulty <AI>', "the campaign's difficulty").choices(LEVELS).default('hard'),
  ];
  const seed = integer(Number.MIN_SAFE_INTEGER, Number.MAX_SAFE_INTEGER);
  const command = new Command('simulate')
    .description('play Ghost Grid between computer opponents')
    .option('--seed <S>', 'an integer: the same one gives the same games', seed, 1);
  for (const option of forGames) command.addOption(option.conflicts('campaign'));
  command.option('--campaign', 'play one whole campaign instead, and print its score and replay');
  for (const option of forCampaign) command.addOption(option);
  return command.option('--json', 'print the result as JSON').action((options: Options) => {
    const stray = forCampaign.find((option) => command.getOptionValueSource(option.name()) === 'cli');
    if (stray && !options.campaign) throw new Error(`${stray.long} goes with --campaign`);
    console.log(options.campaign ? campaignReport(options) : gamesReport(options));
  });
}

function integer(min: number, max: number): (text: string) => number {
  return (text) => {
    const number = Number(text);
    if (/^[+-]?\d+$/.test(text) && number >= min && number <= max) return number;
    throw new InvalidArgumentError(`It takes an integer from ${min} to ${max}.`);
  };
}

function gamesReport({ games, seed, map, ghosts, sentinels, json }: Options): string {
  const duel = { seed, map, ghosts: BOTS[ghosts], sentinels: BOTS[sentinels] };
  const tally = withProgress(games, (tick) => simulateGames(duel, games, tick));
  if (json) return JSON.stringify({ ...tally, seed, map, ghosts, sentinels });
  const share = (count: number): string => `${count} (${((100 * count) / games).toFixed(1)}%)`;
  const mean = (total: number): string => (total / games).toFixed(1);
  return [
    `${ghosts} Ghosts against ${sentinels} Sentinels, ${map} map, seed ${seed}`,
    `Ghosts win     ${share(tally.ghostWins)}`,
    `Sentinels win  ${share(tally.sentinelWins)}`,
    `Draws          ${share(tally.draws)}`,
    `On average     ${mean(tally.delivered)} delivered, ${mean(tally.recovered)} recovered, ${mean(tally.lost)} lost, ${mean(tally.rounds)} rounds`,
  ].join('\n');
}

function campaignReport({ seed, player, difficulty, json }: Options): string {
  const campaign = withProgress(STAGES.length, (tick) =>
    simulateCampaign({ seed, difficulty }, BOTS[player], tick),
  );
  const [score, replay] = [campaignScore(campaign), makeReplay(campaign)];
  if (json) return JSON.stringify({ score, replay });
  const scores = gameScores(campaign);
  const row = (label: string, value: unknown): string => `${label.padEnd(21)}${value}`;
  return [
    `${player} plays the campaign at ${difficulty}, seed ${seed}`,
    ...STAGES.map(({ map, side }, index) => row(`${map}, as ${side}`, scores[index]?.total)),
    row('Score', score),
    row('Replay', replay),
  ].join('\n');
}

/** The bar and the time go to standard error, so that standard output is the same on every run. */
function withProgress<Result>(games: number, play: (tick: () => void) => Result): Result {
  const format = '{bar} {value}/{total} games, {duration_formatted}';
  // The games never yield, so a handler that restored the cursor on Ctrl-C would never run.
  const options = { format, noTTYOutput: true, linewrap: true, gracefulExit: false };
  const { Presets, SingleBar }: typeof Progress = load('cli-progress');
  const bar = new SingleBar(options, Presets.shades_classic);
  let drawn = Date.now();
  bar.start(games, 0);
  try {
    return play(() => {
      bar.increment();
      // Off a terminal the bar waits for a timer, which never fires either.
      if (process.stderr.isTTY || Date.now() - drawn < 2000) return;
      drawn = Date.now();
      bar.render();
    });
  } finally {
    bar.stop();
  }
}
