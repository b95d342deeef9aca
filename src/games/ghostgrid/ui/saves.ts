// What Ghost Grid keeps in the browser. The saves' names and fields are a stored format, and must not change.

import { useRef, useState } from 'preact/hooks';
import * as v from 'valibot';
import { openSave, type Save } from '../../kit/saves.ts';
import { LEVELS } from '../ai/opponent.ts';
import {
  type Campaign,
  type CampaignRecord,
  CampaignRecordSchema,
  campaignRecord,
  resumeCampaign,
} from '../campaign/campaign.ts';
import {
  type LocalGame,
  type LocalGameRecord,
  LocalGameRecordSchema,
  resumeLocalGame,
} from '../campaign/local-game.ts';
import { MAX_GHOSTS } from '../rules/game.ts';
import { MAP_NAMES } from '../rules/maps.ts';
import { ActionSchema } from '../rules/orders.ts';
import { STEPS } from './modes/lesson-steps.ts';
import { OrderSheetSchema, type Sheets, SheetsSchema } from './turn/sheet.ts';

/** The daily campaign has a save of its own, so that it never displaces a campaign. */
export type CampaignSlot = 'campaign' | 'daily';

const StepSchema = v.picklist([...STEPS.keys()]);

const ProgressSchema = v.object({
  /** The mode whose game a reload returns to. */
  playing: v.optional(v.picklist(['campaign', 'daily', 'free'])),
  /** The step of the lesson that a reload returns to. */
  step: v.optional(StepSchema),
  /** Whether the lesson has been finished. */
  taught: v.optional(v.boolean()),
});
export type Progress = v.InferOutput<typeof ProgressSchema>;
export const progressSave: Save<Progress> = openSave({
  name: 'progress',
  version: 1,
  schema: ProgressSchema,
  // A reload returns to where the player last went, and a finished lesson stays finished.
  merge: (mine, theirs) => ({ ...mine, taught: mine.taught || theirs.taught }),
});

const LessonSchema = v.object({
  step: StepSchema,
  /** The turns played in this try at the step. */
  actions: v.array(ActionSchema),
  /** The orders for the turn after those. */
  draft: OrderSheetSchema,
});
/** Where an unfinished lesson was left. */
export type SavedLesson = v.InferOutput<typeof LessonSchema>;
export const lessonSave: Save<SavedLesson> = openSave({ name: 'lesson', version: 1, schema: LessonSchema });

const SeatSchema = v.picklist(['person', ...LEVELS]);
const FormsSchema = v.partial(
  v.object({
    campaign: v.object({ difficulty: v.picklist(LEVELS), seedText: v.string() }),
    free: v.object({
      map: v.picklist(MAP_NAMES),
      ghosts: SeatSchema,
      sentinels: SeatSchema,
      seedText: v.string(),
    }),
    /** The shares as typed, and the seed of the game that they are for. */
    split: v.object({
      seed: v.number(),
      shares: v.pipe(v.array(v.string()), v.nonEmpty(), v.maxLength(MAX_GHOSTS)),
    }),
  }),
);
type Forms = Required<v.InferOutput<typeof FormsSchema>>;
const formsSave = openSave({ name: 'forms', version: 1, schema: FormsSchema });

/** What the player has typed or chosen in a form, as component state that outlasts the menu and a reload. */
export function useSavedForm<Name extends keyof Forms>(
  name: Name,
): [Forms[Name] | undefined, (fields: Forms[Name] | undefined) => void] {
  const [fields, setFields] = useState(() => formsSave.load()?.[name] as Forms[Name] | undefined);
  const change = (changed: Forms[Name] | undefined): void => {
    formsSave.store({ ...formsSave.load(), [name]: changed });
    setFields(changed);
  };
  return [fields, change];
}

/** A game or a campaign, and the orders that the player has not sent yet. */
export interface SavedGame<Played> {
  played: Played;
  drafts: Sheets;
}

/** A game is saved as a `Record` of people's actions, and loaded by playing those again into a `Played`. */
export interface GameStore<Record, Played> {
  /** Reads the record alone, which is much faster than `load`. */
  peek(): Record | undefined;
  load(): SavedGame<Played> | null;
  store(saved: SavedGame<Played>): void;
}

function openGameStore<Record, Played>(
  name: string,
  schema: v.GenericSchema<unknown, Record>,
  recordOf: (played: Played) => Record,
  resume: (record: Record) => Played | false,
): GameStore<Record, Played> {
  const open = <Kept>(played: v.GenericSchema<unknown, Kept>): Save<SavedGame<Kept>> =>
    openSave({ name, version: 1, schema: v.object({ played, drafts: SheetsSchema }), oneTab: true });
  const stored = open(schema);
  // A record that the rules refuse fails this schema, and is set aside like any damaged save.
  const Resumed = v.pipe(
    schema,
    v.transform(resume),
    v.check((played) => played !== false),
  ) as v.GenericSchema<unknown, Played>;
  const resumed = open(Resumed);
  return {
    peek: () => stored.load()?.played,
    load: resumed.load,
    store: (saved) => void stored.store({ ...saved, played: recordOf(saved.played) }),
  };
}

export const freePlayStore: GameStore<LocalGameRecord, LocalGame> = openGameStore(
  'free',
  LocalGameRecordSchema,
  (localGame) => localGame.record,
  (record) => {
    const resumed = resumeLocalGame(record);
    return resumed.ok && resumed.localGame;
  },
);

function openCampaignStore(slot: CampaignSlot): GameStore<CampaignRecord, Campaign> {
  return openGameStore(slot, CampaignRecordSchema, campaignRecord, (record) => {
    const resumed = resumeCampaign(record);
    return resumed.ok && resumed.campaign;
  });
}

export const campaignStores = { campaign: openCampaignStore('campaign'), daily: openCampaignStore('daily') };

/** The saved game as component state. Each change is stored at once. */
export function useSavedGame<Played>(
  save: GameStore<unknown, Played>,
): [SavedGame<Played> | null, (change: Partial<SavedGame<Played>>) => void] {
  const [saved, setSaved] = useState(save.load);
  const latest = useRef(saved);
  const change = (changed: Partial<SavedGame<Played>>): void => {
    latest.current = { ...latest.current, ...changed } as SavedGame<Played>;
    save.store(latest.current);
    setSaved(latest.current);
  };
  return [saved, change];
}
