import { createRoot } from 'react-dom/client';
import { expect, onTestFinished, vi } from 'vitest';
import { browserStorage } from '../../src/app/base/browser-storage';
import { loadPreferences } from '../../src/app/base/preferences';
import { createSession } from '../../src/app/base/session';
import { createToasts } from '../../src/app/base/toasts';
import {
  createNotifications,
  NotificationsContext,
} from '../../src/app/features/notifications/notifications';
import { App } from '../../src/app/shell/app';
import { loadAppMessages } from '../../src/i18n/app-messages';

export const until = <T,>(check: () => T): Promise<T> =>
  vi.waitFor(check, { timeout: 20_000, interval: 10 });

const textOf = (element: Element) => element.textContent.replace(/[\u2066-\u2069]/g, '').trim();

/** As a pointer does it: `detail` counts the presses. */
export function click(control: HTMLElement, pointerType: string, detail: number) {
  control.dispatchEvent(new PointerEvent('pointerdown', { bubbles: true, pointerType }));
  const at = { clientX: 50, clientY: 50 };
  control.dispatchEvent(
    new MouseEvent('click', { bubbles: true, cancelable: true, detail, ...at }),
  );
}

/** The whole app in happy-dom, which has no layout and no canvas, against a real server. */
export async function openApp(url: string, token?: string, farmId?: string) {
  (window as unknown as { happyDOM: { setURL(url: string): void } }).happyDOM.setURL(url);
  vi.stubGlobal('isSecureContext', false);
  localStorage.clear();
  if (token) localStorage.setItem('token', token);
  const storage = browserStorage();
  const session = createSession(storage, Date.now());
  if (farmId) session.chooseFarm(farmId);
  const preferences = await loadPreferences(storage, loadAppMessages, []);
  const host = document.body.appendChild(document.createElement('div'));
  const root = createRoot(host);
  root.render(
    <NotificationsContext value={createNotifications(storage)}>
      <App services={{ session, preferences, toasts: createToasts() }} />
    </NotificationsContext>,
  );
  onTestFinished(() => {
    root.unmount();
    host.remove();
    session.current.peek()?.store.dispose();
    session.current.peek()?.store.client.cancelAll();
  });

  /** The last one, since a dialog comes after what opened it. */
  const find = <T extends HTMLElement>(selector: string, name: string) =>
    until(() => {
      const named = [...host.querySelectorAll<T>(selector)].findLast((element) =>
        (element.getAttribute('aria-label') ?? textOf(element)).startsWith(name),
      );
      if (!named) throw new Error(`No ${selector} "${name}" in: ${textOf(host)}`);
      return named;
    });
  const field = async (label: string) =>
    (await find<HTMLLabelElement>('label', label)).control as HTMLInputElement;

  return {
    find,
    field,
    text: () => textOf(host),
    shows: (text: string) => until(() => expect(textOf(host), textOf(host)).toContain(text)),
    press: async (name: string) => (await find('button, a', name)).click(),
    refresh: () => session.current.peek()?.store.refresh(),
    async openBellSettings() {
      (await find('button', 'Notifications')).click();
      (await find('.bell-panel [role=tab]', 'Settings')).click();
    },
    async fill(label: string, text: string) {
      const input = await field(label);
      // Past the element's own setter, which React watches to skip changes that it made itself.
      Reflect.set(Object.getPrototypeOf(input), 'value', text, input);
      for (const type of ['input', 'change'])
        input.dispatchEvent(new Event(type, { bubbles: true }));
    },
  };
}
