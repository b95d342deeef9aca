import type { Language } from './kit/languages.ts';

/** A text in English, and in any other language that has it. */
export type Translated = { en: string } & Partial<Record<Language, string>>;

/** What the lobby, the shell and the hall know of a game. */
export interface Listing {
  id: string;
  title: Translated;
  description: Translated;
  scoring: boolean;
}
