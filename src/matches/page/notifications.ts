// The browser's notifications of a turn. Every open page hears of one, and the module gives it to the first that asks.
import { TAKE_NOTIFICATION_PATH, type TurnNotification } from './wire.ts';

/** A page that is not on loopback or HTTPS may have none. */
const permission = (): NotificationPermission | undefined => globalThis.Notification?.permission;

export async function showOfferedNotification(): Promise<void> {
  if (permission() !== 'granted') return;
  const response = await fetch(TAKE_NOTIFICATION_PATH, { method: 'POST' });
  const { notification }: { notification: TurnNotification | null } = await response.json();
  if (!notification) return;
  const shown = new Notification(notification.title, { body: notification.text });
  shown.onclick = () => {
    shown.close();
    focus();
    location.assign(notification.link);
  };
}

/** Shows the form that asks for notifications, unless they come here already. It is sent once the browser agrees. */
export function offerNotifications(): void {
  const form = document.querySelector<HTMLFormElement>('#ask-browser');
  if (!form || !permission()) return;
  form.hidden = form.dataset.asked === 'true' && permission() === 'granted';
  form.onsubmit = async (event) => {
    event.preventDefault();
    if ((await Notification.requestPermission()) === 'granted') form.submit();
    else document.querySelector('#browser-refuses')?.removeAttribute('hidden');
  };
}
