import { words } from '../../generated/words/tribunal-summary.ts';
import type { GameServer } from '../contract.ts';
import { caseTexts } from './case-texts.ts';
import { commentary } from './commentary/model-server.ts';
import { writtenText } from './line-texts.ts';
import { party } from './party.ts';
import { TRIAL_RULES } from './trial/rules.ts';

export const server: GameServer = {
  commentary,
  party,
  match: TRIAL_RULES,
  words,
  titleText: (title, language) =>
    'key' in title ? caseTexts(language).title(title.key) : writtenText(title.text, language),
};
