import type { JSX } from 'preact';
import type { CaseTexts } from '../../cases/texts.ts';
import type { PlayerView } from '../../rules/view.ts';

/** The last title that a player took in this game. */
export function KnownAs({ player, texts }: { player?: PlayerView; texts: CaseTexts }): JSX.Element | null {
  const title = player?.titles.at(-1);
  return title ? <bdi class="known-as">{texts.title(title.caseId)}</bdi> : null;
}
