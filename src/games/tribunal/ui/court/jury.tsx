import type { JSX } from 'preact';
import { botOf } from '../../bots/cast.ts';
import { grudgeOf } from '../../bots/suspicion.ts';
import type { CaseTexts } from '../../cases/texts.ts';
import type { PlayerView, View } from '../../rules/view.ts';
import { Emblem } from '../art/emblem.tsx';
import { Face, type Mood } from '../art/face.tsx';
import { Plate } from '../art/plate.tsx';
import { aliasOf, t } from '../text.ts';
import { KnownAs } from './known-as.tsx';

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
            <Plate alias={player.alias} />
            {isMarked && <span class={`tag ${mood}`}>{tag}</span>}
            <KnownAs player={player} texts={texts} />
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
      {enemy && <Grudge enemy={enemy} />}
      {priors.length > 0 && <b>{t('priors', { count: priors.length })}</b>}
    </span>
  );
}

/** In words, or in a low frame as a crosshair beside the name. */
function Grudge({ enemy }: { enemy: string }): JSX.Element {
  const words = t('grudge', { alias: enemy });
  return (
    <b class="grudge" title={words}>
      <span class="words">{words} </span>
      <span class="sign" aria-hidden="true">
        <svg viewBox="0 0 12 12" aria-hidden="true">
          <path d="M6 2a4 4 0 1 0 .01 0M6 0v4M6 8v4M0 6h4M8 6h4" />
        </svg>
        <span dir="auto">{enemy}</span>
      </span>
    </b>
  );
}
