import { DAY_MS } from '../games/kit/days.ts';
import type { Language } from '../games/kit/languages.ts';

const MINUTE_MS = 60_000;
const HOUR_MS = 60 * MINUTE_MS;

const formats: Partial<Record<Language, Intl.RelativeTimeFormat>> = {};

/** Such as "in 3 days" or "2 hours ago". A unit is used from one and a half of it, so that rounding misleads little. */
export function relativeTime(time: number, language: Language): string {
  formats[language] ??= new Intl.RelativeTimeFormat(language);
  const format = formats[language];
  const ahead = time - Date.now();
  if (Math.abs(ahead) >= 1.5 * DAY_MS) return format.format(Math.round(ahead / DAY_MS), 'day');
  if (Math.abs(ahead) >= 1.5 * HOUR_MS) return format.format(Math.round(ahead / HOUR_MS), 'hour');
  return format.format(
    ahead > 0 ? Math.ceil(ahead / MINUTE_MS) : Math.min(Math.round(ahead / MINUTE_MS), -1),
    'minute',
  );
}
