import type { JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { Pack } from './kept.ts';
import { t } from './text.ts';

/** What came of the last load or deletion. */
export interface Report {
  heading: string;
  lines?: string[];
  failed?: boolean;
  loaded?: string;
  deleted?: Pack;
}

export function ReportNote({ report, onUndo }: { report: Report; onUndo(pack: Pack): void }): JSX.Element {
  const { heading, lines = [], failed, deleted } = report;
  const note = useRef<HTMLDivElement>(null);
  // The shelf is at the foot of the set-up screen, so what it says would start out of sight.
  useLayoutEffect(() => void note.current?.scrollIntoView(), [report]);
  return (
    <div ref={note} class="pack-report" data-failed={failed}>
      <strong>{heading}</strong>
      {lines.map((line) => (
        <p key={line}>{line}</p>
      ))}
      {deleted && (
        <button type="button" onClick={() => onUndo(deleted)}>
          {t('undo')}
        </button>
      )}
    </div>
  );
}
