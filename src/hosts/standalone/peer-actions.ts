import type { Hall } from '../../hall/hall.ts';
import { MAX_NAME_LENGTH, type Relation } from '../../hall/people.ts';
import { type Fields, textField } from '../../module/body.ts';
import { Refusal, withPeer } from '../../module/refusal.ts';
import type { EmbeddedPeer } from '../../ssb/embedded/peer.ts';
import { parsePeerAddress } from '../../ssb/network.ts';

const RELATIONS = new Map<string, Relation>([
  ['follow', 'following'],
  ['unfollow', 'none'],
  ['block', 'blocking'],
  ['unblock', 'none'],
]);

/** Carries out `POST /peer/<action>`. */
export async function changePeer(
  action: string,
  fields: Fields,
  hall: Hall,
  embedded?: EmbeddedPeer,
): Promise<void> {
  const me = await hall.whoami();
  if (me === null) throw new Refusal(503, 'unreachable');
  const publish = (content: object, field: string): Promise<void> =>
    withPeer(hall.publish(content), {
      action: `/peer/${action}`,
      fields: { [field]: textField(fields, field) },
    });

  if (action === 'confirm-feed') return embedded?.confirmFeed();
  if (action === 'name') {
    const name = textField(fields, 'name').trim();
    if (name === '' || [...name].length > MAX_NAME_LENGTH) throw new Refusal(400, 'badName');
    if (name !== hall.index.people.nameOf(me)) await publish({ type: 'about', about: me, name }, 'name');
    return;
  }

  const relation = RELATIONS.get(action);
  if (!relation) throw new Refusal(404, 'unknownPage');
  const peer = parsePeerAddress(textField(fields, 'peer'));
  if (!peer) throw new Refusal(400, 'badPeer');
  if (peer.id === me) throw new Refusal(400, 'ownPeer');

  // On hold, connecting to a friend is how the feed comes back; the follow is published after that.
  const mustWait = relation === 'following' && embedded?.held;
  if (!mustWait && (hall.state !== 'ready' || hall.index.people.relationTo(peer.id) !== relation)) {
    const flags = { following: relation === 'following', blocking: relation === 'blocking' };
    await publish({ type: 'contact', contact: peer.id, ...flags }, 'peer');
  }
  if (relation === 'following') await embedded?.addPeer(peer);
  else embedded?.forgetPeer(peer.id);
}
