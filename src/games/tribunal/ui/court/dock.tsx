import type { JSX } from 'preact';
import type { Count } from '../../rules/tally.ts';
import { Face } from '../art/face.tsx';
import { Remark } from '../art/judge.tsx';
import { Actions, Button, Prompt } from '../screen.tsx';
import { GASP, TICK } from '../sounds.ts';
import { aliasOf, t } from '../text.ts';
import { useReveal } from './beats.tsx';
import { useDraft } from './draft.ts';
import { KnownAs } from './known-as.tsx';
import { Mugshot } from './mugshot.tsx';
import { Scapegoat } from './scapegoat.tsx';
import type { SceneProps } from './scene.ts';
import { Waiting } from './waiting.tsx';

const LANDING_MS = 2400;
const PAUSE_MS = 700;

/** The votes land one by one, and then the most accused player chooses a defence. */
export function Dock(props: SceneProps): JSX.Element {
  const { view, round, dispatch } = props;
  const [{ named: target }, amend] = useDraft(props);
  const counts = view.players.flatMap(({ id }) => round.tally.filter(({ player }) => player === id));
  const landing = landingOrder(counts);
  const { played, done, skip } = useReveal([
    ...landing.map(() => ({ after: LANDING_MS / Math.max(landing.length, 6), sound: TICK })),
    { after: PAUSE_MS, sound: GASP },
  ]);
  const player = round.initialAccused ?? '';
  if (target !== null && view.viewer === player) {
    return <Scapegoat {...props} player={player} target={target} onTarget={(named) => amend({ named })} />;
  }

  const alias = aliasOf(view, player);
  return (
    <>
      <Prompt text={done ? t('inTheDock', { alias }) : t('votesLand')} />
      {skip}
      <div class={done ? 'stage' : 'stage counting'}>
        <Mugshot alias={done ? alias : undefined} mood="worried">
          {done && <KnownAs player={view.players.find(({ id }) => id === player)} texts={props.texts} />}
        </Mugshot>
        <ul class={counts.length > 6 ? 'rows tally crowded' : 'rows tally'}>
          {(done ? round.tally : counts).map((count) => {
            const landed = landing.slice(0, played).filter((id) => id === count.player).length;
            const accusers = count.accusers.slice(0, landed).map((id) => aliasOf(view, id));
            const suspect = aliasOf(view, count.player);
            return (
              <li key={count.player} class={done && count.player === player ? 'lit' : undefined}>
                <Face alias={suspect} mood={landed > 1 ? 'worried' : 'calm'} />
                <div>
                  <bdi>{suspect}</bdi>
                  <span class="accusers">
                    {accusers.map((accuser) => (
                      <Face key={accuser} alias={accuser} mood="angry" />
                    ))}
                  </span>
                  <small>{landed > 0 && t('accusedBy', { aliases: accusers })}</small>
                </div>
                <b>{t.number(landed)}</b>
              </li>
            );
          })}
        </ul>
      </div>
      <Remark line={done ? (round.tie ? t(`tie.${round.tie.rule}`, { alias }) : t('howDoYouPlead')) : null} />
      {!done && <Actions />}
      {done && view.viewer !== player && <Waiting {...props} />}
      {done && view.viewer === player && (
        <Actions>
          {view.settings.defenses.map((defense) => (
            <Button
              key={defense}
              name={defense}
              primary
              onClick={() =>
                defense === 'deflect' ? amend({ named: '' }) : dispatch({ type: 'defend', player, defense })
              }
            >
              {t(`defense.${defense}`)}
            </Button>
          ))}
        </Actions>
      )}
    </>
  );
}

/** Who receives each vote: everyone's first, then everyone's second, so that the leader emerges last. */
function landingOrder(counts: Count[]): string[] {
  return counts
    .flatMap(({ player, accusers }) => accusers.map((_, turn) => ({ player, turn })))
    .sort((a, b) => a.turn - b.turn)
    .map(({ player }) => player);
}
