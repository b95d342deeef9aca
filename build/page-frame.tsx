import { renderToString } from 'preact-render-to-string';
import type { RegistryEntry } from './registry.ts';

export interface PageParts {
  game: RegistryEntry;
  /** A phone's page has no way back to the lobby and no score to send. */
  kind: 'game' | 'phone';
  script: string;
  style: string;
}

/** The top bar and the score form are plain markup, because Oasis finds a scoring game by its form. */
export function framePage({ game, kind, script, style }: PageParts): string {
  const body = renderToString(
    <>
      <header id="topbar">
        {kind === 'game' && (
          <a href="/games" target="_top">
            ← Back
          </a>
        )}
        <h1 dir="auto">{game.title}</h1>
        <div id="tools" />
      </header>
      <div id="notices" role="alert" />
      <main id="game" />
      <div id="announcer" class="visually-hidden" aria-live="polite" />
      {kind === 'game' && game.scoring && (
        <div id="scoreSubmit" hidden>
          <form method="POST" action="/games/submit-score" target="_top">
            <input type="hidden" name="game" value={game.id} />
            <input type="hidden" id="scoreInput" name="score" value="0" />
            <button type="submit" class="primary">
              Submit score to the Hall of Fame
            </button>
          </form>
        </div>
      )}
      <noscript>This game needs JavaScript.</noscript>
    </>,
  );
  return `<!doctype html>
<html lang="en" data-game="${game.id}">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
${renderToString(<title>{game.title}</title>)}
<link rel="icon" href="data:,">
<style>${style}</style>
</head>
<body>${body}<script>${script}</script></body>
</html>`;
}
