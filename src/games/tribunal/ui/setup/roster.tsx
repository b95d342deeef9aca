import type { ComponentChildren, JSX } from 'preact';
import { language } from '../../../kit/context.ts';
import { botOf } from '../../bots/cast.ts';
import { categoryName } from '../../cases/texts.ts';
import type { PlayerView } from '../../rules/view.ts';
import { Face } from '../art/face.tsx';
import { t } from '../text.ts';
import type { KeptTitle } from '../titles/file.ts';
import { heldBy } from '../titles/ledger.ts';
import { Medals } from '../titles/medals.tsx';

interface RosterProps {
  players: readonly PlayerView[];
  /** The titles of earlier games, shown beside each alias. */
  kept?: readonly KeptTitle[];
  /** What stands at the end of a player's row, such as a button. */
  control?(player: PlayerView): ComponentChildren;
}

export function Roster({ players, kept = [], control }: RosterProps): JSX.Element {
  return (
    <ul class="rows roster">
      {players.map((player) => {
        const { id, alias, present } = player;
        const bot = botOf(id);
        return (
          <li key={id}>
            <Face alias={alias} />
            <div>
              <bdi>{alias}</bdi>
              {!present && <small>{t('away')}</small>}
              {bot && (
                <small>
                  {t('botVices', { categories: bot.vices.map((vice) => categoryName(vice, language)) })}{' '}
                  {t(`temper.${bot.temper}`)}
                </small>
              )}
              <Medals titles={heldBy([alias], kept)} most={2} />
            </div>
            {control?.(player)}
          </li>
        );
      })}
    </ul>
  );
}
