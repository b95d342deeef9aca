import { useRef } from 'preact/hooks';
import type { WrittenCase } from '../../rules/lines.ts';
import type { TribunalSocket } from '../shared/party.tsx';
import { aliasOf } from '../shared/text.ts';
import { restoreCaseDraft } from './case-form.tsx';

/**
 * A case that the room refuses, as when it arrives after the game has started, is in its writer's form again in the
 * next lobby. It is put back while drawing, so that a form on this very screen has it too.
 */
export function useKeepRefusedCase({ unsent, refusal, update }: TribunalSocket): void {
  const onItsWay = useRef<WrittenCase | null>(null);
  const sent = onItsWay.current;
  onItsWay.current = unsent?.action.type === 'writeCase' ? unsent.action.case : null;
  if (sent && !unsent && refusal && update?.seat)
    restoreCaseDraft(aliasOf(update.view.game, update.seat), sent);
}
