// The titles saved on this device, and the list and the screen that show them.

import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { language } from '../../../kit/context.ts';
import { groupBy } from '../../../kit/group-by.ts';
import { openSave } from '../../../kit/saves.ts';
import { builtInCase } from '../../case-texts.ts';
import { download } from '../../download.ts';
import { writtenText } from '../../line-texts.ts';
import { aliasKey } from '../../rules/players.ts';
import { CategoryIcon, Face } from '../shared/art.tsx';
import { Actions, Button, Prompt, Screen } from '../shared/layout.tsx';
import { t } from '../shared/text.ts';
import { RememberedExhibits } from './exhibits.tsx';
import {
  MAX_FILE_MEGABYTES,
  makeTitlesFile,
  mergeTitles,
  parseTitlesFile,
  type SavedTitle,
  SavedTitlesSchema,
} from './file.ts';
import { type TitleHolder, useTrialTitles } from './from-trials.ts';
import { forgetExhibits } from './memory.ts';
import { joinTitles } from './merge.ts';

const save = openSave({ name: 'titles', version: 1, schema: SavedTitlesSchema, merge: joinTitles });

/** Every title saved on this device, oldest first. */
export function savedTitles(): SavedTitle[] {
  return save.load() ?? [];
}

/** Adds the titles that are not saved yet, and returns how many those were. */
export function saveTitles(titles: readonly SavedTitle[]): number {
  const before = savedTitles();
  const after = mergeTitles(before, titles);
  if (after.length > before.length) save.store(after);
  return after.length - before.length;
}

/** Gives titles that are saved already their present words, as after the host has struck a case out. */
export function rewordTitles(titles: readonly SavedTitle[]): void {
  const before = savedTitles();
  const after = before.map(
    (saved) =>
      titles.find(
        ({ game, round, title }) => game === saved.game && round === saved.round && title !== saved.title,
      ) ?? saved,
  );
  if (after.some((title, index) => title !== before[index])) save.store(after);
}

function eraseTitles(): void {
  save.erase();
}

export function titlesHeldBy(aliases: readonly string[], titles: readonly SavedTitle[]): SavedTitle[] {
  const keys = aliases.map(aliasKey);
  return titles.filter(({ alias }) => keys.includes(aliasKey(alias)));
}

/** A built-in or ready title follows the player's language. A pack's stays as it was written. */
function titleText({ caseId, title }: SavedTitle): string {
  return builtInCase(caseId, language)?.title ?? writtenText(title, language);
}

/** The items grouped by a key, the largest group first. Among equals, the group added to last comes first. */
export function mostRepeated<Item>(
  items: readonly Item[],
  keyOf: (item: Item) => string,
): [Item, ...Item[]][] {
  return groupBy([...items].reverse(), keyOf).sort((a, b) => b.length - a.length);
}

/** Grouped by their words, because a pack's case keeps its id when its title is changed. */
export function byTitle(titles: readonly SavedTitle[]): [SavedTitle, ...SavedTitle[]][] {
  return mostRepeated(titles, titleText);
}

/** Titles in a row, the most repeated first. Those past `most` are only counted. */
export function TitleList({
  titles,
  most = 30,
}: {
  titles: readonly SavedTitle[];
  most?: number;
}): JSX.Element {
  const groups = byTitle(titles);
  return (
    <span class="title-list">
      {groups.slice(0, most).map((group) => (
        <span key={titleText(group[0])}>
          <CategoryIcon category={group[0].category} />
          <bdi>{titleText(group[0])}</bdi> {group.length > 1 && <b>×{t.number(group.length)} </b>}
        </span>
      ))}
      {groups.length > most && <span>{t.number(groups.length - most, { signDisplay: 'always' })}</span>}
    </span>
  );
}

/** "Criminal records": every title saved on this device, by alias, to export, import or erase. Those of trials follow. */
export function TitlesScreen({ onBack }: { onBack(): void }): JSX.Element {
  const [{ titles, status }, setShown] = useState(() => ({ titles: savedTitles(), status: '' }));
  const [erasing, setErasing] = useState(false);
  const report = (said: string): void => setShown({ titles: savedTitles(), status: said });
  const fromTrials = useTrialTitles();
  const empty = titles.length === 0;

  const choose = async (input: HTMLInputElement): Promise<void> => {
    const file = input.files?.[0];
    if (file) report(await importFile(file));
    input.value = '';
  };
  const erase = (): void => {
    eraseTitles();
    forgetExhibits();
    setErasing(false);
    report(t('erased'));
  };

  if (erasing) {
    return (
      <Screen name="records">
        <Prompt text={t('eraseAsk')} />
        <Actions>
          <Button name="back" onClick={() => setErasing(false)}>
            {t('back')}
          </Button>
          <Button name="eraseAll" primary onClick={erase}>
            {t('erase')}
          </Button>
        </Actions>
      </Screen>
    );
  }
  return (
    <Screen name="records">
      <Prompt text={t('records')} />
      <div class="choices">
        <Button
          name="export"
          disabled={empty}
          onClick={() => download('tribunal-titles.json', 'application/json', makeTitlesFile(titles))}
        >
          {t('export')}
        </Button>
        <label class="chip">
          <input type="file" accept=".json" onChange={(event) => choose(event.currentTarget)} />
          {t('import')}
        </label>
        <Button name="erase" disabled={empty} onClick={() => setErasing(true)}>
          {t('erase')}
        </Button>
      </div>
      <p role="status">{status || (empty && fromTrials.length === 0 && t('noRecords'))}</p>
      <Holders
        holders={mostRepeated(titles, ({ alias }) => aliasKey(alias)).map((held) => ({
          id: held[0].alias,
          name: held[0].alias,
          titles: held,
        }))}
      />
      {fromTrials.length > 0 && (
        <section class="trial-titles">
          <h3>{t('fromTrials')}</h3>
          <Holders holders={fromTrials} />
        </section>
      )}
      <RememberedExhibits />
      <Actions>
        <Button name="back" onClick={onBack}>
          {t('back')}
        </Button>
      </Actions>
    </Screen>
  );
}

function Holders({ holders }: { holders: readonly TitleHolder[] }): JSX.Element {
  return (
    <ul class="rows">
      {holders.map(({ id, name, titles }) => (
        <li key={id}>
          <Face alias={name} mood="smug" />
          <div>
            <bdi>{name}</bdi>
            <TitleList titles={titles} most={titles.length} />
          </div>
          <b>{t.number(titles.length)}</b>
        </li>
      ))}
    </ul>
  );
}

async function importFile(file: File): Promise<string> {
  if (file.size > MAX_FILE_MEGABYTES * 2 ** 20) return t('file.large', { most: MAX_FILE_MEGABYTES });
  const read = parseTitlesFile(await file.text().catch(() => ''));
  return read.ok ? t('imported', { count: saveTitles(read.titles) }) : t(`file.${read.reason}`);
}
