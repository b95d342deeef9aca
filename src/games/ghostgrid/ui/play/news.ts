import { groupBy } from '../../../kit/group-by.ts';
import type { GameEvent } from '../../rules/events.ts';
import { sum } from '../../rules/world.ts';
import { nodeName } from '../board/layout.ts';
import { foundGhosts, type Scene } from '../board/scene.ts';
import { t } from '../text.ts';

/** The kinds of news about loot on a node, the weightiest first. */
const KINDS = ['converted', 'captured', 'delivered', 'seized', 'lootSeen', 'dropped', 'pickedUp'] as const;

function kindOf(event: GameEvent): string {
  return event.type === 'captured' && event.converted ? 'converted' : event.type;
}

/** What has just happened, as sentences. Events of one kind on one node make one sentence. */
export function newsOf({ view, events, tokens }: Scene): string[] {
  const ofKind = (kind: string): { node: number; amount: number }[] =>
    events.flatMap((event) => (kindOf(event) === kind && 'node' in event && 'amount' in event ? event : []));
  const amountOf = (some: { amount: number }[]): number => sum(some.map(({ amount }) => amount));

  // A side learns how much a total grew even when it did not see where.
  const witnessed = {
    delivered: ofKind('delivered'),
    recovered: [...ofKind('captured'), ...ofKind('seized')],
  };
  const unseen = (['delivered', 'recovered'] as const).flatMap((total) => {
    const grown = events.flatMap((event) =>
      event.type === 'totalGrew' && event.total === total ? event : [],
    );
    const amount = amountOf(grown) - amountOf(witnessed[total]);
    return amount > 0 ? t(`news.unseen.${total}`, { amount }) : [];
  });
  const loot = KINDS.flatMap((kind) =>
    groupBy(ofKind(kind), ({ node }) => node).flatMap((same) => {
      const amount = amountOf(kind === 'lootSeen' ? same.slice(-1) : same);
      const values = { node: nodeName(view, same[0].node), count: same.length, amount };
      return amount > 0 || kind === 'delivered' ? t(`news.${kind}`, values) : [];
    }),
  );
  const ghosts = foundGhosts(events).map(({ node, carriers, empty }) =>
    t('news.found', { node: nodeName(view, node), carriers, empty }),
  );
  const sentinels = tokens
    .filter(({ side, state }) => side === 'sentinels' && state === 'seen')
    .map(({ node, count }) => t('news.sentinelsSeen', { node: nodeName(view, node), count }));
  return [...unseen, ...loot, ...ghosts, ...sentinels];
}
