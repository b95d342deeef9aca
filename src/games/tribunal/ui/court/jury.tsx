import type { JSX } from 'preact';
import { botOf } from '../../bots/cast.ts';
import { grudgeOf } from '../../bots/suspicion.ts';
import type { CaseTexts } from '../../cases/texts.ts';
import type { PlayerView, View } from '../../rules/view.ts';
import { Emblem } from '../art/emblem.tsx';
import { Face, type Mood } from '../art/face.tsx';
import { aliasOf, t } from '../text.ts';

interface JuryProps {
  view: View;
  texts: CaseTexts;
  /** The seats that wear the tag. */
  marked: readonly string[];
  tag: string;
  /** The mood of a seat that wears it. */
  mood: Mood;
  /** Left out, the seats are only shown. */
  onPick?(id: string): void;
  without?: string | null;
}

/** The players of this round, each with what there is to know against them. */
export function Jury({ view, texts, marked, tag, mood, onPick, without }: JuryProps): JSX.Element {
  const seated = view.players.filter(({ id, playing }) => playing && id !== without);
  return (
    <ul class={seated.length > 8 ? 'jury crowded' : 'jury'}>
      {seated.map((player) => {
        const isMarked = marked.includes(player.id);
        const seat = (
          <>
            <Face alias={player.alias} mood={isMarked ? mood : 'calm'} />
            <bdi class="plate">{player.alias}</bdi>
            {isMarked && <span class={`tag ${mood}`}>{tag}</span>}
            <Dossier view={view} texts={texts} player={player} />
          </>
        );
        return (
          <li key={player.id}>
            {onPick ? (
              <button type="button" class="seat" aria-pressed={isMarked} onClick={() => onPick(player.id)}>
                {seat}
              </button>
            ) : (
              <div class="seat">{seat}</div>
            )}
          </li>
        );
      })}
    </ul>
  );
}

function Dossier({ view, texts, player }: { view: View; texts: CaseTexts; player: PlayerView }): JSX.Element {
  const bot = botOf(player.id);
  const enemy = bot && aliasOf(view, grudgeOf(bot.id, view));
  const priors = view.history.filter(
    ({ finalAccused, category }) => finalAccused === player.id && category === view.currentRound?.category,
  );
  return (
    <span class="dossier">
      {player.id === view.viewer && <b>{t('you')} </b>}
      {bot?.vices.map((vice) => (
        <span key={vice} title={texts.category(vice)}>
          <Emblem category={vice} />
          <span class="detail">{texts.category(vice)} </span>
        </span>
      ))}
      {bot && <i class="detail">{t(`temper.${bot.temper}`)} </i>}
      {enemy && <b class="grudge">{t('grudge', { alias: enemy })} </b>}
      {priors.length > 0 && <b>{t('priors', { count: priors.length })}</b>}
    </span>
  );
}
