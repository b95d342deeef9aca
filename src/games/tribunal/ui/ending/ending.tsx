import type { ComponentChildren, JSX } from 'preact';
import { useEffect } from 'preact/hooks';
import { playSound } from '../../../kit/sound.ts';
import type { CaseTexts } from '../../cases/texts.ts';
import type { PlayerView, View } from '../../rules/view.ts';
import { Face } from '../art/face.tsx';
import { Remark } from '../art/judge.tsx';
import { Actions, Prompt, Screen } from '../screen.tsx';
import { FANFARE } from '../sounds.ts';
import { t } from '../text.ts';
import type { KeptTitle } from '../titles/file.ts';
import { heldBy, titlesOf } from '../titles/ledger.ts';
import { Medals } from '../titles/medals.tsx';
import { GroupProfile, leadingCategories } from './profile.tsx';

export interface EndingProps {
  view: View;
  texts: CaseTexts;
  /** The titles of other games. Those of the players seated here count among the most repeated. */
  earlier?: readonly KeptTitle[];
  comment?: string | null;
  /** Stands beside the podium: the host's `HallEntry`. */
  hall?: ComponentChildren;
  /** The actions, such as a rematch. */
  children?: ComponentChildren;
}

export function Ending({ view, texts, earlier = [], comment, hall, children }: EndingProps): JSX.Element {
  useEffect(() => playSound(FANFARE), []);
  const ranking = [...view.players].sort((a, b) => a.rank - b.rank);
  const winners = ranking.filter(({ rank, score }) => rank === 1 && score > 0).map(({ alias }) => alias);
  const titles = titlesOf('', view, texts);
  const aliases = ranking.map(({ alias }) => alias);
  return (
    <Screen name="finished">
      <Prompt
        text={winners.length > 0 ? t('winners', { aliases: winners, count: winners.length }) : t('adjourned')}
      />
      <div class="columns honours">
        {winners.length > 0 && <Podium ranking={ranking} />}
        <div>
          <Remark line={comment} />
          {hall}
        </div>
      </div>
      <div class="columns results">
        <ol class="rows ranking">
          {ranking.map(({ id, alias, rank, score }) => {
            const held = heldBy([alias], titles);
            const categories = leadingCategories(held).map(texts.category);
            return (
              <li key={id} class={id === view.viewer ? 'lit' : undefined}>
                <span class="rank">{t.number(rank)}</span>
                <Face alias={alias} mood={held.length > 0 ? 'smug' : 'calm'} />
                <div>
                  <bdi>{alias}</bdi>
                  <small>{held.length > 0 ? t('profile', { categories }) : t('innocent')}</small>
                  <Medals titles={held} />
                </div>
                <b>{t.number(score)}</b>
              </li>
            );
          })}
        </ol>
        <GroupProfile titles={titles} earlier={heldBy(aliases, earlier)} texts={texts} />
      </div>
      <Actions>{children}</Actions>
    </Screen>
  );
}

/** The ranking below says the same in words. */
function Podium({ ranking }: { ranking: PlayerView[] }): JSX.Element {
  return (
    <div class="podium" aria-hidden="true">
      {ranking
        .filter(({ score }) => score > 0)
        .slice(0, 3)
        .map(({ id, alias, rank }) => (
          <div key={id} style={{ '--rank': rank }}>
            <Face alias={alias} mood={rank === 1 ? 'happy' : 'smug'} />
            <div class="plate">
              <b>{t.number(rank)}</b>
              <bdi>{alias}</bdi>
            </div>
          </div>
        ))}
    </div>
  );
}
