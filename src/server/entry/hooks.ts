import { forgetBell } from '../outputs/notifications/notices/bells';
import { queueNotices, reconsiderFarm } from '../outputs/notifications/notices/notices';
import { recordSupportVisit } from '../people/team/support';
import type { Hooks } from '../platform/db/commit';
import { changeTimeZone } from '../things/flocks/modes';
import { moveDeviceAlarms, recordAlarmEvent } from '../watching/alarms/alarm-log';
import { moveWaits } from './waits';

/** Every call that runs from a lower tier to a higher one. */
export const HOOKS: Hooks = {
  onAlarmEvent: recordAlarmEvent,
  onDeviceMove: moveDeviceAlarms,
  onAlarmStep: queueNotices,
  onTeamChange: reconsiderFarm,
  onAccessEnd: forgetBell,
  onSupportVisit: recordSupportVisit,
  onClockJump: moveWaits,
  changeTimeZone,
};
