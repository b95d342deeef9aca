import type { JSX } from 'preact';
import { useVisit } from './visit.ts';

export interface MastheadProps {
  title: string;
  current?: 'all' | 'scoring';
  /** Shows the search box with this text in it. */
  query?: string;
}

export function Masthead({ title, current, query }: MastheadProps): JSX.Element {
  const { t } = useVisit();
  return (
    <header class="og-masthead">
      <h1>{title}</h1>
      <nav class="og-tabs" aria-label={t('games')}>
        <a href="/games" aria-current={current === 'all' ? 'page' : undefined}>
          {t('allGames')}
        </a>
        <a href="/games?filter=scoring" aria-current={current === 'scoring' ? 'page' : undefined}>
          {t('hall')}
        </a>
      </nav>
      {query !== undefined && (
        <search>
          <form method="GET" action="/games" class="og-field">
            <input type="hidden" name="filter" value={current} />
            <input
              type="search"
              name="q"
              value={query}
              placeholder={t('search.label')}
              aria-label={t('search.label')}
            />
            <button type="submit">{t('search.button')}</button>
          </form>
        </search>
      )}
    </header>
  );
}

export function NothingFound({ query }: { query: string }): JSX.Element {
  return <p class="og-empty">{useVisit().t('search.nothing', { query })}</p>;
}
