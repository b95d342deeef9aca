import type { JSX } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { announce } from '../../../kit/announce.ts';
import { language } from '../../../kit/context.ts';
import { playSound } from '../../../kit/sound.ts';
import { caseTexts } from '../../cases/texts.ts';
import { builtInComment } from '../../commentary/remark.ts';
import { useComment } from '../../commentary/use-comment.ts';
import { aliasKey } from '../../rules/alias.ts';
import type { View } from '../../rules/view.ts';
import { Ending } from '../../ui/ending/ending.tsx';
import { HallEntry } from '../../ui/ending/hall-entry.tsx';
import { preferences } from '../../ui/local/preferences.ts';
import { Button } from '../../ui/screen.tsx';
import { TICK } from '../../ui/sounds.ts';
import { t } from '../../ui/text.ts';
import { keepTitles, keptTitles, titlesOf } from '../../ui/titles/ledger.ts';
import { partyText } from '../text.ts';
import { Bench } from './bench.tsx';
import { Lobby } from './lobby.tsx';
import type { RoomProps } from './room-props.ts';
import { SureButton } from './sure-button.tsx';

/** A room in any phase, as everyone looks at it. */
export function SharedScreen(props: RoomProps): JSX.Element {
  const { link, own, onClose } = props;
  const { game, gameId, packCases } = link.update.view;
  const texts = caseTexts(language, packCases);
  const comment = useComment(game, texts);
  const [marked, setMarked] = useState<string>();
  useArrivals(game);
  useEffect(() => void keepTitles(titlesOf(gameId, game, texts)), [gameId, game.history.length]);
  // Phones work out the built-in line for themselves, each in its own language.
  useEffect(() => {
    if (comment && comment !== builtInComment(game, language))
      link.act({ type: 'quote', language, line: comment });
  }, [comment]);

  if (game.phase === 'lobby') return <Lobby {...props} />;
  if (game.phase !== 'finished') return <Bench {...props} texts={texts} comment={comment} />;

  const namesake = game.players.find(({ alias }) => aliasKey(alias) === aliasKey(preferences().alias));
  return (
    <Ending
      view={game}
      texts={texts}
      comment={comment}
      earlier={keptTitles().filter((title) => title.game !== gameId)}
      hall={
        <HallEntry view={game} seat={marked ?? own.update?.seat ?? namesake?.id ?? null} onSeat={setMarked} />
      }
    >
      <SureButton name="close" text={partyText('closeRoom')} onSure={onClose} />
      <Button name="rematch" primary onClick={() => link.act({ type: 'rematch' })}>
        {t('rematch')}
      </Button>
    </Ending>
  );
}

/** Says, and sounds, each player who sits down. */
function useArrivals({ players }: View): void {
  const seated = useRef(players);
  useEffect(() => {
    for (const { id, alias } of players) {
      if (seated.current.some((player) => player.id === id)) continue;
      announce(t('joined', { alias }));
      playSound(TICK);
    }
    seated.current = players;
  }, [players]);
}
