import { describe, expect, it } from 'vitest';
import { ALARM_KINDS, alarmCategory } from '../../../src/domain/codes/alarm-kinds';

const kindsOf = (category: string) =>
  ALARM_KINDS.filter((kind) => alarmCategory(kind) === category).sort();

describe('the category of an alarm', () => {
  it('is connection for a silence, system for an outage, and sensor for all else', () => {
    expect(kindsOf('connection')).toEqual(['connection_lost', 'device_offline']);
    expect(kindsOf('system')).toEqual(['system_error', 'test_alarm']);
    expect(kindsOf('sensor')).toHaveLength(ALARM_KINDS.length - 4);
  });
});
