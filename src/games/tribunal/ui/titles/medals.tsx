import type { JSX } from 'preact';
import { Emblem } from '../art/emblem.tsx';
import { t } from '../text.ts';
import type { KeptTitle } from './file.ts';
import { wordingOf } from './ledger.ts';
import { mostRepeated } from './repeats.ts';

/** Titles in a row, the most repeated first. Those past `most` are only counted. */
export function Medals({ titles, most = 30 }: { titles: readonly KeptTitle[]; most?: number }): JSX.Element {
  const groups = mostRepeated(titles, ({ caseId }) => caseId);
  return (
    <span class="medals">
      {groups.slice(0, most).map((group) => (
        <span key={group[0].caseId}>
          <Emblem category={group[0].category} />
          <bdi>{wordingOf(group[0])}</bdi> {group.length > 1 && <b>×{t.number(group.length)} </b>}
        </span>
      ))}
      {groups.length > most && <span>{t.number(groups.length - most, { signDisplay: 'always' })}</span>}
    </span>
  );
}
