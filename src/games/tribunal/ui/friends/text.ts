// The words of a trial: its own bundle, the players' names, and its cases and titles.

import { words } from '../../../../generated/words/tribunal-trial.ts';
import { language } from '../../../kit/context.ts';
import { translator } from '../../../kit/words.ts';
import { botOf } from '../../bots/characters.ts';
import { type CaseTexts, caseTexts } from '../../case-texts.ts';
import { tidyText } from '../../rules/lines.ts';
import { aliasKey } from '../../rules/players.ts';
import { type TrialPlayer, type TrialView, titleId } from '../../trial/view.ts';
import { t } from '../shared/text.ts';
import type { SavedTitle } from '../titles/file.ts';
import { trialTitle } from '../titles/from-trials.ts';

export const trialText = translator(words, language);

const MAX_NAME_LENGTH = 18;

/** The players' names, cut to fit a plate. Faces and titles go by alias, so a name that is taken gets a number. */
export function aliasesOf(players: readonly string[], members: readonly { name: string }[]): string[] {
  const taken = new Set(players.flatMap((id) => botOf(id)?.alias ?? []).map(aliasKey));
  return players.map((id, number) => {
    const bot = botOf(id);
    if (bot) return bot.alias;
    const name = shortName(members[number]?.name ?? '');
    let alias = name;
    for (let copy = 2; taken.has(aliasKey(alias)); copy++) alias = `${name} ${copy}`;
    taken.add(aliasKey(alias));
    return alias;
  });
}

function shortName(name: string): string {
  const characters = [...(tidyText(name) || t('rookie'))];
  const kept = characters.slice(0, MAX_NAME_LENGTH).join('');
  return characters.length > MAX_NAME_LENGTH ? `${kept.trim()}…` : kept;
}

export function aliasIn({ players }: TrialView, playerId: string | null): string {
  return players.find(({ id }) => id === playerId)?.alias ?? '';
}

export function textsOf({ cases, players }: TrialView): CaseTexts {
  const hidden = { text: trialText('blockedCase'), title: trialText('blockedTitle') };
  const written = cases.flatMap(({ id, own }) => (own ? [{ id, ...(own === 'hidden' ? hidden : own) }] : []));
  const carried = players
    .flatMap(({ titles }) => titles)
    .flatMap((title) => ('text' in title ? [{ id: titleId(title), text: '', title: title.text }] : []));
  return caseTexts(language, [...written, ...carried]);
}

/** The titles from earlier trials, in the form that the lists of titles take. */
export function carriedTitles({ alias, titles }: TrialPlayer): SavedTitle[] {
  return titles.map((title, index) =>
    trialTitle(alias, index, titleId(title), 'text' in title ? title.text : undefined),
  );
}
