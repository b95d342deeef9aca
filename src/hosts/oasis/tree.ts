/** Every place in Oasis's folder that the module depends on, as Oasis 0.9.6 has them. */
export const TREE = {
  launcher: 'oasis.sh',
  backend: 'src/backend/backend.js',
  webServer: 'src/client/middleware.js',
  peer: 'src/server/SSB_server.js',
  views: 'src/views/main_views.js',
  gamesView: 'src/views/games_view.js',
  games: 'src/games',
  translations: 'src/client/assets/translations',
  configReader: 'src/configs/config-manager.js',
  config: 'src/configs/oasis-config.json',
} as const;

export function notFound(what: string, path: string): Error {
  return new Error(`Looked for ${what} in ${path}, and did not find it`);
}

/** Says, in one line, why the module stays out. Oasis itself goes on. */
export function stayOut({ message }: Error): undefined {
  console.error(`oasis-games: ${message.split('\n')[0]}. Oasis runs with its own games module.`);
}
