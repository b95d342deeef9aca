const MAX_ALIAS_LENGTH = 20;
const MAX_CODE_POINTS = 256;

export type AliasFault = 'aliasEmpty' | 'aliasTooLong' | 'aliasUnprintable';

/** Equal for two aliases that differ only in case, Unicode form or invisible characters. */
export function aliasKey(alias: string): string {
  const visible = alias.normalize('NFKC').replace(/\p{Default_Ignorable_Code_Point}/gu, '');
  // Through upper case, so that ß meets ss and ς meets σ.
  return visible.trim().toLowerCase().toUpperCase().toLowerCase().normalize('NFKC');
}

/** What is wrong with an alias that has been trimmed, or null. */
export function aliasFault(alias: string): AliasFault | null {
  if (alias.length > 2 * MAX_CODE_POINTS || [...alias].length > MAX_CODE_POINTS) return 'aliasTooLong';
  if (aliasKey(alias) === '') return 'aliasEmpty';
  if (/[\p{Cc}\p{Cs}\p{Zl}\p{Zp}]/u.test(alias)) return 'aliasUnprintable';
  return countCharacters(alias) > MAX_ALIAS_LENGTH ? 'aliasTooLong' : null;
}

function countCharacters(text: string): number {
  // Firefox has had a Segmenter only since version 125.
  return [...(Intl.Segmenter ? new Intl.Segmenter().segment(text) : text.replace(/\p{M}/gu, ''))].length;
}
