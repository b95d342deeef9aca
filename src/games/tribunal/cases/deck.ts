/** Mildest first. */
export const MODES = ['suave', 'normal', 'spicy'] as const;
export type Mode = (typeof MODES)[number];

export const CATEGORIES = [
  'lateness',
  'drama',
  'chaos',
  'food',
  'money',
  'screens',
  'ego',
  'gossip',
  'scheming',
  'romance',
] as const;
export type Category = (typeof CATEGORIES)[number];

/** The category of a pack's case that names none. */
export const NO_CATEGORY = 'general';

export interface BuiltInCase {
  id: string;
  mode: Mode;
  category: Category;
}

const CASES_A_CATEGORY = 5;

/** Saves hold these ids, such as `suave-food-3`: add cases, but never renumber them. */
export const DECK: BuiltInCase[] = MODES.flatMap((mode) =>
  CATEGORIES.flatMap((category) =>
    Array.from({ length: CASES_A_CATEGORY }, (_, index) => ({
      id: `${mode}-${category}-${index + 1}`,
      mode,
      category,
    })),
  ),
);
