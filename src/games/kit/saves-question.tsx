import { kitText } from './context.ts';
import { showQuestion } from './undo.tsx';

type Choice = 'here' | 'other';

/**
 * Asks whether to go on with this page's save, or with another tab's or the account's, which was written at the time
 * given. Null if the player puts it off. It opens in mid-play, so no single press or key that was meant for the game
 * decides it.
 */
export async function askWhichSave(other: number | 'tab'): Promise<Choice | null> {
  const question =
    other === 'tab'
      ? kitText('saveDiffersInTab')
      : kitText('saveDiffers', { date: kitText.date(other, { dateStyle: 'medium', timeStyle: 'short' }) });
  let chosen: Choice | null = null;
  const option = (choice: Choice, label: string) => (
    <label>
      <input type="radio" name="save" required onChange={() => (chosen = choice)} />
      {label}
    </label>
  );
  const isConfirmed = await showQuestion(
    question,
    <>
      {option('here', kitText('saveKeepHere'))}
      {option('other', kitText(other === 'tab' ? 'saveKeepTab' : 'saveKeepAccount'))}
      <button type="submit" name="later" formNoValidate autofocus>
        {kitText('saveLater')}
      </button>
      <button type="submit" name="confirm" value="yes" class="primary">
        {kitText('dismiss')}
      </button>
    </>,
  );
  return isConfirmed ? chosen : null;
}
