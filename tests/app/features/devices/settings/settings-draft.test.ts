import { describe, expect, it } from 'vitest';
import {
  applyEdits,
  DEFAULT_SETTINGS,
  type Edits,
} from '../../../../../src/app/features/devices/settings/settings-draft';

const draft = (edits: Edits) => applyEdits(DEFAULT_SETTINGS, edits);

describe('typed settings', () => {
  it.each([
    ['temperatureHigh', '٣٢٫٥', 32.5],
    ['temperatureHigh', '۳۲,۵', 32.5],
    ['temperatureHigh', '100', 100],
    ['temperatureLow', '-50', -50],
    ['humidityLow', '0', 0],
    ['co2High', '1,500', 1500],
    ['co2High', '40000', 40_000],
    ['ammoniaHigh', '20,5', 20.5],
    ['offlineAfterSeconds', '5', 5],
    ['offlineAfterSeconds', '7,200', 7200],
    ['alarmDelaySeconds', '3600', 3600],
  ] as const)('take %s %s as %d', (name, text, value) => {
    expect(draft({ [name]: text })).toEqual({
      settings: { ...DEFAULT_SETTINGS, [name]: value },
      invalid: [],
      outOfOrder: [],
    });
  });

  it.each([
    ['humidityLow', ''],
    ['alarmDelaySeconds', ' '],
    ['temperatureHigh', '3o'],
    ['temperatureHigh', '100.1'],
    ['temperatureLow', '-50.1'],
    ['humidityHigh', '101'],
    ['co2High', '40001'],
    ['ammoniaWarning', '1,500'],
    ['offlineAfterSeconds', '4'],
    ['offlineAfterSeconds', '7201'],
    ['offlineAfterSeconds', '60.5'],
    ['alarmDelaySeconds', '-1'],
  ])('refuse %s "%s"', (name, text) => {
    expect(draft({ [name]: text }).invalid).toEqual([name]);
  });

  it('take a blank window as automatic', () => {
    const saved = { ...DEFAULT_SETTINGS, offlineAfterSeconds: 90 };
    expect(applyEdits(saved, { offlineAfterSeconds: '' }).settings.offlineAfterSeconds).toBeNull();
  });

  it('need each low and warning limit strictly below its high one', () => {
    const edits = { temperatureLow: '30', humidityHigh: '39', ammoniaWarning: '25' };
    expect(draft(edits).outOfOrder).toEqual(['temperatureLow', 'humidityLow', 'ammoniaWarning']);
  });

  it('do not compare a low limit with a high one that cannot be read', () => {
    expect(draft({ temperatureLow: '31', temperatureHigh: '' }).outOfOrder).toEqual([]);
  });
});
