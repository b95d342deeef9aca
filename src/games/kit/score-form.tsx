// Submitting a finished game, once. The form leaves the page, so the page learns of the outcome when it is next opened:
// the module's shell then lists the user's latest published and withdrawn scores on the frame.
import type { JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import * as v from 'valibot';
import { isExported, kitText, query } from './context.ts';
import { element } from './element.ts';
import { mergeLists } from './merge-lists.ts';
import { openSave, type Save } from './saves.ts';
import { askFirst } from './undo.tsx';
import type { MatchApi } from './webxdc.ts';

export interface ScoreFormProps {
  score: number;
  /** Sent beside the score, for a game whose server.ts checks replays. */
  replay?: string;
  /** Names this one finished game, through reloads too. Without it, a game is never shown as submitted. */
  gameId?: string;
}

/** A press of Submit. It counts as a submission only once the module has confirmed it. */
const Attempt = v.object({
  gameId: v.string(),
  score: v.number(),
  sent: v.number(),
  isConfirmed: v.boolean(),
});
type Attempt = v.InferOutput<typeof Attempt>;

const KEPT_ATTEMPTS = 50;
/** The module answers a repeat within this time with the earlier message. */
const REPEAT_MS = 60_000;

const shell: DOMStringMap = (frameElement as HTMLElement | null)?.dataset ?? {};
type Scores = [score: number, time: number][];
const published: Scores = JSON.parse(shell.published ?? '[]');
const withdrawn: Scores = JSON.parse(shell.withdrawn ?? '[]');

/** Why no score can be submitted from here, if so. */
const obstacle = location.protocol === 'file:' ? 'noHall' : 'public' in shell ? 'publicHall' : null;

/** The player pressed Play again in the hall. A game that `isSubmitted` should then give way to a new one. */
export const wantsNewGame: boolean = query.has('again');

let save: Save<Attempt[]> | undefined;

function attemptsSave(): Save<Attempt[]> {
  save ??= openSave({
    name: 'submissions',
    version: 1,
    schema: v.array(Attempt),
    merge: (...lists) => mergeLists(lists, ({ gameId, score }) => `${score} ${gameId}`),
  });
  return save;
}

function attemptsAt(gameId: string | undefined): Attempt[] {
  return (attemptsSave().load() ?? []).filter((attempt) => attempt.gameId === gameId);
}

function allBut(attempt: Attempt): Attempt[] {
  const isOther = ({ gameId, score }: Attempt): boolean =>
    gameId !== attempt.gameId || score !== attempt.score;
  return (attemptsSave().load() ?? []).filter(isOther);
}

function keep(attempt: Attempt): void {
  attemptsSave().store([...allBut(attempt), attempt].slice(-KEPT_ATTEMPTS));
}

function isAmong(scores: Scores, { score, sent }: Attempt): boolean {
  return scores.some(([listed, time]) => listed === Math.round(score) && time >= sent - REPEAT_MS);
}

/** Whether the module has confirmed a score of this game, which the player has not withdrawn since. */
export function isSubmitted(gameId: string | undefined): boolean {
  for (const one of attemptsAt(gameId)) {
    if (isAmong(withdrawn, one) && !isAmong(published, one)) attemptsSave().store(allBut(one));
  }
  const attempt = attemptsAt(gameId).find((one) => one.isConfirmed || isAmong(published, one));
  if (attempt && !attempt.isConfirmed) keep({ ...attempt, isConfirmed: true });
  return attempt !== undefined;
}

/** Call before a finished game is thrown away. Asks the player if its score could still be submitted. */
export async function mayLeaveScore(gameId: string): Promise<boolean> {
  return (
    obstacle !== null ||
    isExported ||
    isSubmitted(gameId) ||
    askFirst(kitText('unsubmitted'), kitText('leaveScore'))
  );
}

/** Moves the page's one score form to this place, or says why there is none. */
export function ScoreForm(props: ScoreFormProps): JSX.Element {
  if (isExported) return <ReportedScore score={props.score} />;
  if (obstacle) return <p>{kitText(obstacle)}</p>;
  if (!isSubmitted(props.gameId)) return <FormSlot {...props} />;
  return (
    <p class="submitted">
      {kitText('submitted')}{' '}
      <a href="/games?filter=scoring" target="_top">
        {kitText('seeHall')}
      </a>
    </p>
  );
}

/** An exported game reports a score as any .xdc does, and the shell offers Submit for the best. */
function ReportedScore({ score }: { score: number }): JSX.Element {
  useLayoutEffect(() => {
    const best = openSave({ name: 'reported-score', version: 1, schema: v.number() });
    if (score <= (best.load() ?? -1)) return;
    (globalThis as { webxdc?: MatchApi }).webxdc?.sendUpdate({ payload: { score } });
    best.store(score);
  }, [score]);
  return <p>{kitText('submitInShell')}</p>;
}

function FormSlot({ score, replay, gameId }: ScoreFormProps): JSX.Element {
  const slot = useRef<HTMLDivElement>(null);

  useLayoutEffect(() => {
    const holder = element('#scoreSubmit');
    element('#scoreSubmit button').textContent = kitText('submitScore');
    holder.hidden = false;
    slot.current?.append(holder);
    return () => {
      holder.hidden = true;
      document.body.append(holder);
    };
  }, []);

  useLayoutEffect(() => {
    const scoreField = element<HTMLInputElement>('#scoreInput');
    scoreField.value = String(score);
    const fields: HTMLInputElement[] = [];
    const addField = (name: string, value: string): void => {
      const field = Object.assign(document.createElement('input'), { type: 'hidden', name, value });
      fields.find((earlier) => earlier.name === name && earlier.isConnected)?.remove();
      fields.push(field);
      scoreField.after(field);
    };
    if (replay !== undefined) addField('replay', replay);

    // A page that the Back button revives knows of no confirmation. Told of the first press, the module publishes once.
    const notePress = (): void => {
      const first = attemptsAt(gameId).find((attempt) => attempt.score === score);
      if (first) addField('firstSent', String(first.sent));
      else if (gameId !== undefined) keep({ gameId, score, sent: Date.now(), isConfirmed: false });
    };
    scoreField.form?.addEventListener('submit', notePress);
    return () => {
      scoreField.form?.removeEventListener('submit', notePress);
      for (const field of fields) field.remove();
    };
  }, [score, replay, gameId]);

  return <div ref={slot} />;
}
