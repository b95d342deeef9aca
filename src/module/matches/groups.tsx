import type { JSX } from 'preact';
import type { Translate } from '../../games/kit/words.ts';
import { type Key, words } from '../../generated/words/module-groups.ts';
import type { Group } from '../../matches/groups.ts';
import type { Match } from '../../matches/match.ts';
import { displayName } from '../board-choice.ts';
import type { Visit } from '../site.ts';
import { textFrom } from '../text-from.ts';
import { useVisit, withQuery } from '../views/layout.tsx';

export const GROUPS_PATH = '/games/group-tables';

const GROUPS_BESIDE_LIST = 3;

export function textOf({ language }: Visit): Translate<Key> {
  return textFrom(words, language);
}

export function groupLink({ id }: Group, page = 1): string {
  return withQuery(GROUPS_PATH, { group: id, ...(page > 1 && { page: String(page) }) });
}

/** For the top of With friends, since the list of matches may be long. */
export function GroupsShortcut(): JSX.Element | null {
  const visit = useVisit();
  const [first, second] = visit.groups.listed();
  return first ? (
    <a class="og-button" href={second ? GROUPS_PATH : groupLink(first)}>
      {textOf(visit)(second ? 'tables' : 'table')}
    </a>
  ) : null;
}

/** For With friends: the groups that played last. */
export function LatestGroups(): JSX.Element {
  const visit = useVisit();
  const t = textOf(visit);
  const groups = visit.groups.listed();
  return (
    <div id="groups" class="og-live" data-live>
      {groups.length > 0 && (
        <section class="og-panel">
          <h2>{t('tables')}</h2>
          <GroupRows groups={groups.slice(0, GROUPS_BESIDE_LIST)} />
          {groups.length > GROUPS_BESIDE_LIST && (
            <a class="og-button og-shortcut" href={GROUPS_PATH}>
              {t('allTables')}
            </a>
          )}
        </section>
      )}
    </div>
  );
}

export function GroupRows({ groups }: { groups: Group[] }): JSX.Element {
  const visit = useVisit();
  const t = textOf(visit);
  return (
    <ul class="og-rows">
      {groups.map((group) => {
        const { places, matches } = group.table();
        const names = places.map(({ member }) => displayName(visit, member));
        return (
          <li key={group.id} class="og-row" id={`group-${group.id}`}>
            <div>
              <p class="og-names">
                {places.map(({ member, wins }, at) => (
                  <span key={member}>
                    <bdi class="og-author">{names[at]}</bdi> <b class="og-points">{t.number(wins)}</b>
                  </span>
                ))}
              </p>
              <p class="og-footnote">
                {t('played', { number: matches.length })} · {headlineOf(visit, group)}
              </p>
            </div>
            <a class="og-button" href={groupLink(group)} aria-label={`${t('see')}: ${t.list(names)}`}>
              {t('see')}
            </a>
          </li>
        );
      })}
    </ul>
  );
}

/** Who is ahead, and who is on a run. */
export function headlineOf(visit: Visit, group: Group): string {
  const t = textOf(visit);
  const { places } = group.table();
  const [first, second] = places;
  if (!first || !second || first.wins === 0) return t('noWinner');
  const lead = first.wins - second.wins;
  const runs = places
    .filter(({ streak }) => streak > 1)
    .map(({ member, streak }) => t('onStreak', { name: displayName(visit, member), number: streak }));
  const top = lead > 0 ? t('leads', { name: displayName(visit, first.member), lead }) : t('level');
  return [top, ...runs].join(' ');
}

/** The user's record against one friend, in one game or in all. */
export function recordText(visit: Visit, members: readonly string[], game?: string): string | undefined {
  const record = visit.groups.of(members)?.recordOf(visit.peer.id ?? '', game);
  return record && visit.t('matches.record', record);
}

/** For a match's shell. Nothing until its members have a table. */
export function GroupLink({ match }: { match: Match }): JSX.Element | null {
  const visit = useVisit();
  const group = visit.groups.of(match.members);
  if (!group?.table().matches.length) return null;
  return <a href={groupLink(group)}>{textOf(visit)('see')}</a>;
}

/** For a match's shell: how its members stand. */
export function GroupSummary({ match }: { match: Match }): JSX.Element {
  const visit = useVisit();
  const group = visit.groups.of(match.members);
  const record = recordText(visit, match.members, match.game);
  return (
    <>
      {record && <p>{record}</p>}
      {group && group.table().matches.length > 0 && <GroupRows groups={[group]} />}
    </>
  );
}
