import * as v from 'valibot';
import { openSave } from '../../../kit/saves.ts';
import { DEFAULT_SETTINGS, type Settings, SettingsSchema } from '../../rules/settings.ts';

/** What the next game starts from. */
export interface Preferences {
  alias: string;
  settings: Settings;
  /** The people of the last game that began in the lobby. */
  friends: string[];
}

const save = openSave<Preferences>({
  name: 'preferences',
  version: 1,
  schema: v.object({ alias: v.string(), settings: SettingsSchema, friends: v.array(v.string()) }),
});
let current: Preferences | undefined;

export function preferences(): Preferences {
  current ??= save.load() ?? { alias: '', settings: DEFAULT_SETTINGS, friends: [] };
  return current;
}

export function prefer(changed: Partial<Preferences>): Preferences {
  current = { ...preferences(), ...changed };
  save.store(current);
  return current;
}
