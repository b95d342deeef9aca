// What the module says of a match in words of its own choosing: the inbox notices, and a game's summary.
import { randomBytes } from 'node:crypto';
import type { Language } from '../../games/kit/languages.ts';
import type { Summary } from '../../games/kit/match-rules.ts';
import type { Match } from '../../matches/match.ts';
import type { NoticeText } from '../../matches/messages.ts';
import { type Catalog, inLanguage } from '../catalog.ts';
import { INSTALL_COMMAND, PACKAGE_NAME } from '../package-file.tsx';
import { type Text, textIn } from '../site.ts';
import { textFrom } from '../text-from.ts';
import { matchLink } from '../views/layout.tsx';

const CODE_BYTES = 6;
const MARKUP = /[ !"#$%&()*./:;<=>@[\\\]^_`{|}~]+/g;

export function sizeText(t: Text, bytes: number): string {
  const [unit, size] =
    bytes < 2 ** 20 ? ['kilobyte', Math.ceil(bytes / 1024)] : ['megabyte', bytes / 2 ** 20];
  return t.number(size, { style: 'unit', unit, maximumFractionDigits: 1 });
}

/** In the sender's language, since the friend's is not known. */
export function noticeText(
  catalog: Catalog,
  kind: 'invite' | 'remind',
  match: Match,
  language: Language,
): NoticeText | undefined {
  const game = catalog.get(match.game);
  if (!game) return undefined;
  const t = textIn(language);
  const title = inLanguage(game.title, language);
  // An added game's name is a stranger's text, and every inbox reads Markdown in a way of its own.
  const line = t(`inbox.${kind}`, { game: game.added ? title.replace(MARKUP, ' ').trim() : title });
  const sent = match.app?.blob ? `${t('inbox.sentGame', { size: sizeText(t, match.app.size) })}\n\n` : '';
  // Oasis 1.x folds messages of one subject into one thread, under the first one's link.
  const code = randomBytes(CODE_BYTES).toString('hex');
  // Oasis would show the backticks of a code span, and a shell would act on them.
  const howToGet = `${t('package.ask', { file: PACKAGE_NAME })}\n\n${INSTALL_COMMAND}\n\n${t('package.then')}`;
  const days =
    kind === 'invite' && game.server.match ? ` (${t('time.daysAMove', { count: match.days })})` : '';
  return {
    subject: `${line} (${code})`,
    text: `${line}${days}\n\n[${t('inbox.open')}](${matchLink(match)})\n\n${sent}${howToGet}`,
  };
}

export function summaryText(
  catalog: Catalog,
  { game }: Match,
  { key, values }: Summary,
  language: Language,
): string | undefined {
  const words = catalog.get(game)?.server.words;
  return words && textFrom(words, language)(key, values);
}
