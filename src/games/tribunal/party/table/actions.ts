import * as v from 'valibot';
import { LANGUAGES } from '../../../kit/languages.ts';
import { SettingsSchema } from '../../rules/settings.ts';
import type { HostAction, PlayerAction, Quote } from '../wire.ts';

const quote = {
  language: v.picklist(LANGUAGES),
  line: v.pipe(v.string(), v.nonEmpty(), v.maxGraphemes(280)),
};

export const QuoteSchema: v.GenericSchema<Quote> = v.object(quote);

export const PlayerActionSchema: v.GenericSchema<PlayerAction> = v.variant('type', [
  v.object({ type: v.literal('vote'), accused: v.array(v.string()), prediction: v.string() }),
  v.object({ type: v.literal('defend'), defense: v.picklist(['admit', 'deny']) }),
  v.object({ type: v.literal('defend'), defense: v.literal('deflect'), target: v.string() }),
  v.object({ type: v.literal('judge'), accept: v.boolean() }),
  v.object({ type: v.literal('ready') }),
]);

export const HostActionSchema: v.GenericSchema<unknown, HostAction> = v.variant('type', [
  v.object({ type: v.picklist(['start', 'timeUp', 'next', 'finish', 'rematch', 'addBot']) }),
  v.object({ type: v.literal('configure'), settings: SettingsSchema }),
  v.object({ type: v.literal('quote'), ...quote }),
]);
