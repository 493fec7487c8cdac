import type { MessageDescriptor } from '@lingui/core';
import { msg } from '@lingui/core/macro';
import type { ResolvedReason } from '../domain/codes/alarm-kinds';

/** Why an alarm ended, for its timeline and for the messages about it. */
export const RESOLVED_TEXTS: Record<ResolvedReason, MessageDescriptor> = {
  back_inside: msg`The value came back inside its limits.`,
  stayed_inside: msg`The value stayed inside its limits for 30 minutes.`,
  limits_changed: msg`The limits were changed.`,
  not_fitted: msg`The sensor was marked as not fitted.`,
  device_removed: msg`The device was removed.`,
  reconnected: msg`It is sending readings again.`,
  sensor_recovered: msg`The sensor works again.`,
  server_returned: msg`The server is running again.`,
  test_sent: msg`It was only a test.`,
  house_quiet: msg`The house was marked as empty or paused.`,
  stopped_rising: msg`The temperature stopped rising.`,
};
