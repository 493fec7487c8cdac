import { type ReadonlySignal, signal } from '@preact/signals-react';
import type { DeliverySettings, NotificationSettings } from '../../../domain/api/notifications';
import { DEFAULT_DELIVERY_SETTINGS } from '../../../domain/notify/settings';
import { DEFAULT_LANGUAGE, matchLanguage } from '../../../i18n/language';
import type { ApiClient } from '../../../store/api-client';
import { type ApiError, toApiError } from '../../../store/api-error';
import { createTurns } from '../../../store/in-turn';
import { type AppStorage, readJson } from '../../browser-storage';
import { changesBetween, fromDelivery, merged, toDelivery } from './settings';
import type { SettingsStore } from './settings-store';

const SENT_KEY = 'farm-climate.notifications.sent';

export interface SettingsSync {
  /** Why the server lacks a change. It is kept, and sent by the next `run`. */
  error: ReadonlySignal<ApiError | null>;
  emailUnavailable: ReadonlySignal<NotificationSettings['emailUnavailable']>;
  /** Sends what was changed here, and takes in what was changed elsewhere. Never rejects. */
  run(): Promise<void>;
}

export interface SyncParts {
  client: ApiClient;
  storage: AppStorage;
  settings: SettingsStore;
  userId: string;
}

/** Only changes are sent, so that a browser that was closed for a month undoes nothing. */
export function createSettingsSync({ client, storage, settings, userId }: SyncParts): SettingsSync {
  const error = signal<ApiError | null>(null);
  const emailUnavailable = signal<NotificationSettings['emailUnavailable']>(null);
  const inTurn = createTurns();
  let agreedHere: object | undefined;

  const wanted = (): DeliverySettings =>
    toDelivery(
      settings.current.peek(),
      matchLanguage(storage.read('preferred-language')) ?? DEFAULT_LANGUAGE,
    );

  function lastAgreed(): DeliverySettings {
    const agreed = Object(readJson(storage, SENT_KEY) ?? agreedHere);
    const isAnothers = agreed.userId !== undefined && agreed.userId !== userId;
    if (isAnothers) return { ...wanted(), language: DEFAULT_LANGUAGE };
    return merged(DEFAULT_DELIVERY_SETTINGS, agreed);
  }

  async function exchange(): Promise<void> {
    const sent = wanted();
    const body = changesBetween(lastAgreed(), sent);
    try {
      const method = body ? 'PUT' : 'GET';
      const answer = await client.request<NotificationSettings>('/notifications/settings', {
        method,
        body,
      });
      // The page keeps its own language, whatever was last chosen on another.
      const agreed = { ...merged(sent, answer), language: sent.language };
      settings.change(fromDelivery(merged(agreed, changesBetween(sent, wanted()))));
      agreedHere = { ...agreed, userId };
      storage.write(SENT_KEY, JSON.stringify(agreedHere));
      emailUnavailable.value = answer.emailUnavailable;
      error.value = null;
    } catch (cause) {
      if (body) error.value = toApiError(cause);
    }
  }

  return { error, emailUnavailable, run: () => inTurn(exchange) };
}
