// The thread that plays replays through, so that pages keep answering meanwhile.
import { parentPort } from 'node:worker_threads';
import { SERVERS } from '../generated/servers.ts';

parentPort?.on('message', ({ game, replay }: { game: string; replay: string }) => {
  parentPort?.postMessage(SERVERS.get(game)?.replays?.check(replay) ?? { status: 'unknownVersion' });
});
