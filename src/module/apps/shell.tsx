// The shell of an .xdc that is played alone.
import type { Context } from 'koa';
import type { JSX } from 'preact';
import { type Game, inLanguage } from '../catalog.ts';
import { sendPage } from '../send-page.tsx';
import type { Visit } from '../site.ts';
import { PageHeader, useVisit } from '../views/layout.tsx';
import { FriendsLink, GameFrame } from '../views/lobby.tsx';
import { isolatedFrame } from './frame.ts';
import { SubmitBest } from './submit-best.tsx';
import { AddedActions } from './views.tsx';

export async function showAloneShell(ctx: Context, visit: Visit, game: Game): Promise<void> {
  const frame = await isolatedFrame(ctx, visit, game);
  const view = <AloneShell game={game} source={frame?.source} />;
  const options = { isLive: frame !== undefined, frameOrigin: frame?.origin };
  sendPage(ctx, visit, inLanguage(game.title, visit.language), view, options);
}

function AloneShell({ game, source }: { game: Game; source?: string }): JSX.Element {
  const { language, apps } = useVisit();
  return (
    <>
      <PageHeader title={inLanguage(game.title, language)} />
      <div class="og-stage">
        <GameFrame game={game} source={source} />
        <div id="standing" role="status" data-live>
          <div class="og-status-line">
            <SubmitBest game={game} updates={apps.aloneUpdates(game.id).all()} />
            <p class="og-turn">
              <bdi>{inLanguage(game.title, language)}</bdi>
            </p>
          </div>
        </div>
      </div>
      <div class="og-actions">
        <FriendsLink game={game} />
        {game.added && <AddedActions game={game} />}
      </div>
    </>
  );
}
