import type { JSX } from 'preact';
import type { Scene } from '../board/scene.ts';
import type { Desk } from '../orders/desk.ts';
import { promptText, refusalText } from './desk-words.ts';

interface StatusProps {
  desk: Desk;
  scene: Scene;
  news: string[];
  coach?: string;
}

/** The words above the board: why an order was refused, or what has happened and what to do next. */
export function Status({ desk, scene, news, coach }: StatusProps): JSX.Element {
  if (desk.refusal) return <p class="refusal">{refusalText(desk.refusal)}</p>;
  if (coach && !desk.patrolling) return <p class="coach">{coach}</p>;
  return <Caption lead={desk.patrolling ? '' : news.join(' ')} text={promptText(desk, scene)} />;
}

export function Caption({ lead, text }: { lead: string; text: string }): JSX.Element {
  return (
    <p class="caption">
      <span>
        {lead && <strong>{lead} </strong>}
        {text}
      </span>
    </p>
  );
}
