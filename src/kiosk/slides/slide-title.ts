import type { I18n } from '@lingui/core';
import { msg, plural } from '@lingui/core/macro';
import { deviceName } from '../../i18n/device-name';
import { flockDayText, quietWord } from '../../i18n/flock-text';
import { isolateName } from '../../i18n/isolate';
import type { Slide } from '../rotation/playlist';

/** `count` is that of the alarms that take over. */
export function slideTitle(i18n: I18n, { kind, device }: Slide, count: number): string {
  const house = device ? isolateName(i18n, deviceName(i18n, device)) : '';
  const note =
    device && (quietWord(i18n, device) || (device.flock && flockDayText(i18n, device.flock)));
  switch (kind) {
    case 'houses':
      return i18n._(msg`All houses`);
    case 'house':
      return note ? `${house} · ${note}` : house;
    case 'charts':
      return `${house} · ${i18n._(msg`Last 24 Hours`)}`;
    case 'alarms':
      return i18n._(msg`Open alarms`);
    case 'health':
      return i18n._(msg`Sensor Health`);
    case 'take-over':
      return i18n._(
        msg({ message: plural(count, { one: '# critical alarm', other: '# critical alarms' }) }),
      );
  }
}
