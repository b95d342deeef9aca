import type { JSX } from 'preact';
import type { CaseTexts } from '../../cases/texts.ts';
import { Emblem } from '../art/emblem.tsx';
import { t } from '../text.ts';
import type { KeptTitle } from '../titles/file.ts';
import { Medals } from '../titles/medals.tsx';
import { mostRepeated } from '../titles/repeats.ts';

const MOST_LISTED = 5;

function byCategory(titles: readonly KeptTitle[]): [KeptTitle, ...KeptTitle[]][] {
  return mostRepeated(titles, ({ category }) => category);
}

/** A social profile: the two categories with the most titles. */
export function leadingCategories(titles: readonly KeptTitle[]): string[] {
  return byCategory(titles)
    .slice(0, 2)
    .map(([{ category }]) => category);
}

interface GroupProfileProps {
  titles: readonly KeptTitle[];
  earlier: readonly KeptTitle[];
  texts: CaseTexts;
}

/** The profile is this game's. The repeats count the group's earlier games too. */
export function GroupProfile({ titles, earlier, texts }: GroupProfileProps): JSX.Element {
  const categories = leadingCategories(titles).map(texts.category);
  const all = [...earlier, ...titles];
  const repeated = mostRepeated(all, ({ caseId }) => caseId).filter((group) => group.length > 1);
  const groups = byCategory(all).slice(0, MOST_LISTED);
  return (
    <section class="paper profile">
      <h3>{t('groupProfile')}</h3>
      <p>{categories.length > 0 ? t('profile', { categories }) : t('innocent')}</p>
      <h3>{t('mostRepeated')}</h3>
      {repeated.length > 0 ? <Medals titles={repeated.slice(0, MOST_LISTED).flat()} /> : t('noRepeats')}
      <ul>
        {groups.map(({ 0: { category }, length }) => (
          <li key={category} style={{ '--share': length / (groups[0]?.length ?? 1) }}>
            <Emblem category={category} />
            <bdi>{texts.category(category)}</bdi> <b>×{t.number(length)}</b>
          </li>
        ))}
      </ul>
    </section>
  );
}
