// Where Oasis keeps each part that the module uses, and what is said when one is missing.

/** Every place in Oasis's folder that the module looks at. Only `backend`, `webServer` and `peer` are essential. */
export const OASIS_PATHS = {
  launcher: 'oasis.sh',
  backend: 'src/backend/backend.js',
  webServer: 'src/client/middleware.js',
  peer: 'src/server/SSB_server.js',
  manifest: 'src/server/package.json',
  views: 'src/views/main_views.js',
  gamesView: 'src/views/games_view.js',
  games: 'src/games',
  translations: 'src/client/assets/translations',
  configReader: 'src/configs/config-manager.js',
  config: 'src/configs/oasis-config.json',
  accounts: 'src/configs/profiles.js',
  notifications: 'src/backend/desktopNotify.js',
  aiClient: 'src/AI/ai_client.js',
} as const;

export function notFound(what: string, path: string): Error {
  return new Error(`Looked for ${what} in ${path}, and did not find it`);
}

/** Says, in one line, why the module stays out. Oasis itself goes on. */
export function warnNotJoined({ message }: Error): undefined {
  console.error(`oasis-games: ${message.split('\n')[0]}. Oasis runs with its own games module.`);
}

/** Says, in one line, that an extra is missing and what happens instead. */
export function warnMissingExtra(what: string, path: string, instead: string): undefined {
  console.error(`oasis-games: ${notFound(what, path).message}. ${instead}.`);
}
