import type { Language } from '../../games/kit/languages.ts';
import type { Translate } from '../../games/kit/words.ts';
import * as kit from '../../generated/words/kit.ts';
import * as apps from '../../generated/words/module-apps.ts';
import { textFrom } from '../text-from.ts';

export const appsText = (language: Language): Translate<apps.Key> => textFrom(apps.words, language);
export const kitText = (language: Language): Translate<kit.Key> => textFrom(kit.words, language);
