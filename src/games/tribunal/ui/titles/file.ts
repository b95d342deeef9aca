import * as v from 'valibot';
import { aliasFault } from '../../rules/alias.ts';
import { wholeNumber } from '../../rules/settings.ts';

const FORMAT = 'tribunal-titles';
const VERSION = 1;

/** About as much as a browser stores for one site. */
export const MAX_FILE_MEGABYTES = 5;

/** A title as it outlives its game. `game` and `round` identify it, so that it is never counted twice. */
export interface KeptTitle {
  game: string;
  round: number;
  alias: string;
  caseId: string;
  title: string;
  category: string;
}

export const KeptTitlesSchema: v.GenericSchema<KeptTitle[]> = v.array(
  v.object({
    game: v.string(),
    round: wholeNumber(1),
    alias: v.string(),
    caseId: v.string(),
    title: v.string(),
    category: v.string(),
  }),
);

const Envelope = v.object({ format: v.literal(FORMAT), version: wholeNumber(1), titles: v.unknown() });

export type TitlesFile =
  { ok: true; titles: KeptTitle[] } | { ok: false; reason: 'foreign' | 'newer' | 'damaged' };

export function makeTitlesFile(titles: readonly KeptTitle[]): string {
  return JSON.stringify({ format: FORMAT, version: VERSION, titles });
}

export function parseTitlesFile(text: string): TitlesFile {
  try {
    const file = v.parse(Envelope, JSON.parse(text));
    if (file.version > VERSION) return { ok: false, reason: 'newer' };
    const titles = v.parse(KeptTitlesSchema, file.titles, { abortEarly: true });
    return titles.some(({ alias }) => aliasFault(alias))
      ? { ok: false, reason: 'damaged' }
      : { ok: true, titles };
  } catch {
    return { ok: false, reason: text.includes(FORMAT) ? 'damaged' : 'foreign' };
  }
}

export function mergeTitles(kept: readonly KeptTitle[], added: readonly KeptTitle[]): KeptTitle[] {
  const merged = new Map<string, KeptTitle>();
  for (const title of [...kept, ...added]) {
    const key = `${title.round} ${title.game}`;
    if (!merged.has(key)) merged.set(key, title);
  }
  return [...merged.values()];
}
