// What a page tells the player: the peer's state, a score just published, or why a request was refused.
import type { JSX } from 'preact';
import type { Score } from '../../hall/score.ts';
import { inLanguage } from '../catalog.ts';
import type { Refusal } from '../refusal.ts';
import type { Site } from '../site.ts';
import { HiddenFields, PageHeader, playLink, useVisit } from './layout.tsx';

/** As long as a party's room waits for Play again. */
const SUBMITTED_NOTICE_MS = 60 * 60_000;

export function justSubmitted({ hall, lastSubmission }: Site): Score | undefined {
  return lastSubmission && Date.now() - lastSubmission.time < SUBMITTED_NOTICE_MS
    ? hall.index.find(lastSubmission.key)
    : undefined;
}

/** Says so when the boards may be missing scores. */
export function HallState(): JSX.Element | null {
  const { t, peer, embeddedPeer } = useVisit();
  const key = embeddedPeer?.held() === 'diskFull' ? 'cause.diskFull' : (`state.${peer.state}` as const);
  if (key === 'state.ready') return null;
  return (
    <p class="og-notice" role="status">
      {t(key)}
    </p>
  );
}

export function Submitted({ score }: { score: Score }): JSX.Element {
  const { t, peer, hall, catalog, language } = useVisit();
  const board = hall.index.board(score.game);
  const place = hall.index.ownPlace(score.game);
  const best = board[place] ?? score;
  const title = catalog.get(score.game)?.title ?? { en: score.game };
  return (
    <div class="og-notice og-success" role="status">
      <h2>{t('submitted.title', { score: score.score, game: inLanguage(title, language) })}</h2>
      {peer.state === 'ready' && (
        <p>
          {best === score ? t('submitted.best') : t('submitted.notBest', { score: best.score })}{' '}
          {t('submitted.rank', { rank: place + 1, total: board.length })}
        </p>
      )}
      <a class="og-button" href={playLink(score.game, 'again=1')}>
        {t('playAgain')}
      </a>
    </div>
  );
}

export function CauseText({ refusal: { reason, values } }: { refusal: Refusal }): JSX.Element {
  const { t, embeddedPeer } = useVisit();
  return <>{t(`cause.${reason}`, { command: embeddedPeer?.confirmCommand ?? '', ...values })}</>;
}

export function RefusalView({ refusal }: { refusal: Refusal }): JSX.Element {
  const { status, retry } = refusal;
  const { t } = useVisit();
  return (
    <>
      <PageHeader title={status === 404 ? t('refusal.notFound') : t('refusal.title')} />
      <div class="og-notice og-problem" role="alert">
        <p>
          <CauseText refusal={refusal} />
        </p>
        {retry && (
          <form method="POST" action={retry.action}>
            <HiddenFields fields={retry.fields} />
            {retry.fields.score && <p>{t('refusal.kept', { score: Number(retry.fields.score) })}</p>}
            <button type="submit" class="og-primary">
              {t('refusal.retry')}
            </button>
          </form>
        )}
      </div>
    </>
  );
}
