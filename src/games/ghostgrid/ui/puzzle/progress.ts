// What the player has done on each day's puzzle. The save's name and fields are a stored format.

import * as v from 'valibot';
import { isDay, localDay, localOffset } from '../../../kit/days.ts';
import { openSave } from '../../../kit/saves.ts';
import { streakOn } from '../../puzzle/streak.ts';
import { ActionSchema } from '../../rules/orders.ts';
import { mergePuzzles } from './merge.ts';

const Day = v.pipe(v.string(), v.check(isDay));
const Count = v.pipe(v.number(), v.integer(), v.minValue(0));

const DayProgressSchema = v.object({
  /** Both sides' turns so far, without the player's wrong ones. */
  actions: v.array(ActionSchema),
  wrongTurns: Count,
  hints: Count,
  /** The same counts for each of the player's turns, up to the last that had any. Versions 1 and 2 lack it. */
  byTurn: v.optional(v.array(v.object({ wrongTurns: Count, hints: Count }))),
  /** How many of this turn's orders have been counted as hints, and so are given again for nothing. */
  hintedOrders: v.optional(Count),
  /** It was opened on its day, by the player's own calendar. Version 1 went by UTC, and lacks this. */
  isBegunOnTime: v.optional(v.boolean()),
  /** A puzzle that is solved `late`, from the archive, adds nothing to the streak. */
  solved: v.optional(v.picklist(['onTime', 'late'])),
});
export type DayProgress = v.InferOutput<typeof DayProgressSchema>;
export type Days = Record<string, DayProgress>;

const save = openSave({
  name: 'puzzles',
  version: 3,
  migrate: (data) => data,
  merge: mergePuzzles,
  schema: v.object({
    days: v.record(Day, DayProgressSchema),
    /** The puzzle that a reload returns to. */
    open: v.optional(Day),
  }),
});

export function loadDays(): Days {
  return save.load()?.days ?? {};
}

export function loadDay(day: string): DayProgress {
  return loadDays()[day] ?? { actions: [], wrongTurns: 0, hints: 0 };
}

/** Changes the day as it is stored now, because another tab may have played since this one last looked. */
export function changeDay(day: string, change: (progress: DayProgress) => Partial<DayProgress>): DayProgress {
  const before = loadDay(day);
  const progress = { ...before, ...change(before) };
  save.store({ open: day, days: { ...loadDays(), [day]: progress } });
  return progress;
}

/** Notes that the puzzle is opened on its day, after which it counts for that day however long it takes. */
export function beginDay(day: string): DayProgress {
  const progress = loadDay(day);
  if (day < localDay() || progress.solved || progress.isBegunOnTime) return progress;
  return changeDay(day, () => ({ isBegunOnTime: true }));
}

/** The puzzle to return to. A solved one comes back only on a reload, and only on its day. */
export function loadOpenDay(isReload: boolean): string | undefined {
  const open = save.load()?.open;
  return open && loadDay(open).solved && !(isReload && open === localDay()) ? undefined : open;
}

export function storeOpenDay(open: string | undefined): void {
  if (open !== save.load()?.open) save.store({ days: loadDays(), open });
}

export function streakOf(days: Days): number {
  return streakOn(days, localDay(), localOffset() > 0);
}
