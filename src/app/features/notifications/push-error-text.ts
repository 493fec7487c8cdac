import type { I18n, MessageDescriptor } from '@lingui/core';
import { msg } from '@lingui/core/macro';
import { ApiError, toApiError } from '../../../store/http/api-error';
import { errorText } from '../../base/error-text';
import { PushError, type PushProblem } from './push-error';

const TEXTS: Record<PushProblem, MessageDescriptor> = {
  unsupported: msg`Push notifications are not supported in this browser`,
  not_granted: msg`Notification permission not granted`,
  key_not_fetched: msg`Failed to fetch VAPID public key`,
  key_missing: msg`Missing VAPID public key`,
  no_answer: msg`The browser's push service did not answer. It needs the internet.`,
  refused: msg`The browser could not subscribe. Push needs the internet, and a window that is not private.`,
  not_saved: msg`Failed to save subscription`,
};

export function pushErrorText(i18n: I18n, error: unknown): string {
  if (!(error instanceof PushError)) return errorText(i18n, toApiError(error));
  const step = i18n._(TEXTS[error.problem]);
  return error.cause instanceof ApiError ? `${step}. ${errorText(i18n, error.cause)}` : step;
}
