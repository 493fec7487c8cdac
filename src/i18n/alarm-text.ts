import type { I18n, MessageDescriptor } from '@lingui/core';
import { msg } from '@lingui/core/macro';
import type { Alert } from '../domain/api/alerts';
import {
  type AlarmKind,
  DEVICE_ALARM_KINDS,
  isLimitAlarm,
  type ResolvedReason,
} from '../domain/codes/alarm-kinds';
import { LIMIT_ALARMS, type LimitAlarmKind } from '../domain/metrics/limits';
import { MINUTE_MS, SECOND_MS } from '../domain/time/durations';
import { durationText } from './age-text';
import { isolateName, isolateNumber } from './isolate';
import { issueText, metricLabel, quantityText } from './metric-text';
import { formatNumber, formatValue } from './numbers';

export type AlarmFacts = Pick<
  Alert,
  | 'alert_type'
  | 'house_name'
  | 'device_name'
  | 'sensors'
  | 'value'
  | 'threshold'
  | 'details'
  | 'timestamp'
>;

const TITLES: Record<AlarmKind, MessageDescriptor> = {
  temperature_high: msg`Temperature too high`,
  temperature_low: msg`Temperature too low`,
  humidity_high: msg`Humidity too high`,
  humidity_low: msg`Humidity too low`,
  co2_high: msg`CO2 too high`,
  ammonia_high: msg`Ammonia too high`,
  ammonia_warning: msg`Ammonia at warning level`,
  pressure_high: msg`Static pressure too high`,
  pressure_low: msg`Static pressure too low`,
  power_lost: msg`Mains power lost`,
  water_stopped: msg`Water stopped`,
  water_high: msg`Water use far above usual`,
  water_low: msg`Water use has dropped`,
  battery_low: msg`Battery low`,
  temperature_rise: msg`Temperature rising fast`,
  device_offline: msg`Device offline`,
  connection_lost: msg`Connection lost`,
  sensor_malfunction: msg`Sensor fault`,
  system_error: msg`Monitoring was interrupted`,
  critical_failure: msg`All sensors failed`,
  test_alarm: msg`Test alarm`,
};

const ADVICE: Record<AlarmKind, MessageDescriptor> = {
  temperature_high: msg`Go to the house now. Check the fans, the heating or cooling, and the water.`,
  temperature_low: msg`Check the heaters and their fuel, and look for open doors and draughts.`,
  humidity_high: msg`Ventilate more, and look for leaking drinkers and wet litter.`,
  humidity_low: msg`Check for dust and too much ventilation. Mist the air if you can.`,
  co2_high: msg`Bring in more fresh air. Check the fans, inlets and heater exhausts.`,
  ammonia_high: msg`Ventilate now while keeping the house warm, and remove wet litter.`,
  ammonia_warning: msg`Raise the minimum ventilation and check the litter for wet patches.`,
  pressure_high: msg`Go to the house now. The inlets may be shut while the fans run.`,
  pressure_low: msg`Go to the house now. Fans may have stopped, or a door or curtain is open.`,
  power_lost: msg`Go to the house now. Check that the generator and the fans are running.`,
  water_stopped: msg`Go to the house now. Check the pump, the valves and the drinker lines.`,
  water_high: msg`Look for a leak or a burst drinker line, and for wet litter.`,
  water_low: msg`Look at the birds, since they drink less when they fall ill. Check the water pressure.`,
  battery_low: msg`Change the device's battery before it falls silent.`,
  temperature_rise: msg`Go to the house now. A fan may have stopped, or a heater stuck on.`,
  device_offline: msg`Check the house in person: its power may be off. Then check the device and its network.`,
  connection_lost: msg`Check the farm's power and network, and visit the houses.`,
  sensor_malfunction: msg`Check the sensor and its cable. Measure by hand until it works again.`,
  system_error: msg`No alarm could be raised in that time. Check the houses and the server's power.`,
  critical_failure: msg`Check the house in person, then the device's wiring and power supply.`,
  test_alarm: msg`Nothing is wrong. A real alarm will reach you the same way.`,
};

export function alarmTitle(i18n: I18n, facts: Pick<AlarmFacts, 'alert_type'>): string {
  return i18n._(TITLES[facts.alert_type]);
}

export function alarmAdvice(i18n: I18n, facts: Pick<AlarmFacts, 'alert_type' | 'details'>): string {
  // It still calls, so it has power and a network.
  if (facts.details.clock_offset_seconds) {
    return i18n._(msg`Set the device's clock. Until then, check the air in the house in person.`);
  }
  return i18n._(ADVICE[facts.alert_type]);
}

function limitDetail(i18n: I18n, kind: LimitAlarmKind, facts: AlarmFacts): string {
  if (facts.value === null || facts.threshold === null) return '';
  const { metric, side } = LIMIT_ALARMS[kind];
  const value = quantityText(i18n, metric, formatValue(metric, facts.value, [facts.threshold]));
  const limit = quantityText(i18n, metric, formatNumber(facts.threshold));
  return side === 'above'
    ? i18n._(msg`Reached ${value}, above the limit of ${limit}.`)
    : i18n._(msg`Fell to ${value}, below the limit of ${limit}.`);
}

function riseDetail(i18n: I18n, { value: reached, details }: AlarmFacts): string {
  if (!details.rise || reached === null) return '';
  const rise = quantityText(i18n, 'temperature', formatNumber(details.rise.degrees));
  const duration = durationText(i18n, details.rise.minutes * MINUTE_MS);
  const value = quantityText(i18n, 'temperature', formatValue('temperature', reached));
  return i18n._(msg`Rose by ${rise} within ${duration}, to ${value}.`);
}

function waterDetail(i18n: I18n, { alert_type, value, threshold }: AlarmFacts): string {
  if (value === null || threshold === null) return '';
  const litres = quantityText(i18n, 'water', formatNumber(value));
  const usual = quantityText(i18n, 'water', formatNumber(threshold));
  return alert_type === 'water_high'
    ? i18n._(msg`${litres} in an hour, against the usual ${usual}.`)
    : i18n._(msg`${litres} in a day, against ${usual} the day before.`);
}

const MAX_LISTED_FAULTS = 6;

function sensorsDetail(i18n: I18n, { details: { sensors = [] } }: AlarmFacts): string {
  const sentences = sensors
    .slice(0, MAX_LISTED_FAULTS)
    .map(
      ({ metric, code, label }) =>
        `${metricLabel(i18n, metric)}${label ? ` (${isolateName(i18n, label)})` : ''}: ${issueText(i18n, code)}.`,
    );
  return [...sentences, ...(sensors.length > MAX_LISTED_FAULTS ? ['…'] : [])].join(' ');
}

function clockDetail(i18n: I18n, offsetSeconds: number): string {
  const offsetMs = Math.abs(offsetSeconds) * SECOND_MS;
  // A duration is cut to its whole minutes, and would call 599 seconds nine.
  const offset = durationText(i18n, offsetMs < MINUTE_MS ? offsetMs : offsetMs + MINUTE_MS / 2);
  return offsetSeconds < 0
    ? i18n._(msg`Its clock looks wrong: behind by ${offset}.`)
    : i18n._(msg`Its clock looks wrong: ahead by ${offset}.`);
}

function silenceDetail(i18n: I18n, facts: AlarmFacts, now: number | undefined): string {
  const { silent_since: since, clock_offset_seconds: offsetSeconds } = facts.details;
  const raisedAt = Date.parse(facts.timestamp);
  const silentUntil = (end: number, start: string): string =>
    durationText(i18n, end - Date.parse(start));

  if (facts.alert_type === 'system_error') {
    if (!since) return '';
    const duration = silentUntil(raisedAt, since);
    return i18n._(msg`The server was not running for ${duration}.`);
  }
  const sentences: string[] = [];
  if (since) {
    const duration = silentUntil(now ?? raisedAt, since);
    sentences.push(i18n._(msg`No data for ${duration}.`));
  }
  if (offsetSeconds) sentences.push(clockDetail(i18n, offsetSeconds));
  return sentences.join(' ');
}

function detailOfKind(i18n: I18n, facts: AlarmFacts, now?: number): string {
  const kind = facts.alert_type;
  if (isLimitAlarm(kind)) {
    const weather = facts.details.hot_weather ? i18n._(msg`It is about as hot outside.`) : '';
    return `${limitDetail(i18n, kind, facts)} ${weather}`.trim();
  }
  if (kind === 'temperature_rise') return riseDetail(i18n, facts);
  if (kind === 'power_lost')
    return facts.details.generator ? i18n._(msg`The generator is running.`) : '';
  if (kind === 'water_stopped')
    return i18n._(msg`None has flowed at a time when the birds usually drink.`);
  if (kind === 'water_high' || kind === 'water_low') return waterDetail(i18n, facts);
  if (kind === 'battery_low' && facts.value !== null) {
    const level = isolateNumber(i18n, `${formatNumber(facts.value)}\u00a0%`);
    return i18n._(msg`It is down to ${level}.`);
  }
  if (kind === 'sensor_malfunction' || kind === 'critical_failure') {
    return sensorsDetail(i18n, facts);
  }
  return silenceDetail(i18n, facts, now);
}

export function unsteadyText(i18n: I18n, { details }: Pick<AlarmFacts, 'details'>): string {
  return details.unsteady ? i18n._(msg`It keeps coming back.`) : '';
}

/** The facts behind the title, or '' if none. A silence is counted to `now`, else to the alarm. */
export function alarmDetail(i18n: I18n, facts: AlarmFacts, now?: number): string {
  return `${detailOfKind(i18n, facts, now)} ${unsteadyText(i18n, facts)}`.trim();
}

const MAX_NAMED_SENSORS = 3;

/** The house, with the device or the sensors where it has several: "House 3, far end". */
export function alarmPlace(
  i18n: I18n,
  facts: Pick<AlarmFacts, 'alert_type' | 'house_name' | 'device_name' | 'sensors'>,
): string {
  const { house_name, device_name, sensors } = facts;
  const labels = sensors.flatMap(({ label }) => label ?? []);
  const parts = DEVICE_ALARM_KINDS.includes(facts.alert_type)
    ? [device_name]
    : labels.slice(0, MAX_NAMED_SENSORS);
  const names = [...new Set([house_name ?? device_name, ...parts])].filter((name): name is string =>
    Boolean(name),
  );
  return names.join(i18n.locale === 'ar' ? '، ' : ', ');
}

/** Where, what and how bad, in a text that can stand alone. */
export function alarmMessage(i18n: I18n, facts: AlarmFacts, now?: number): string {
  const place = alarmPlace(i18n, facts);
  const where = place ? `${isolateName(i18n, place)}: ` : '';
  return `${where}${alarmTitle(i18n, facts)}. ${alarmDetail(i18n, facts, now)}`.trim();
}

/** Why an alarm ended, for its timeline and for the messages about it. */
export const RESOLVED_TEXTS: Record<ResolvedReason, MessageDescriptor> = {
  back_inside: msg`The value came back inside its limits.`,
  stayed_inside: msg`The value stayed inside its limits for 30 minutes.`,
  limits_changed: msg`The limits were changed.`,
  not_fitted: msg`The sensor was turned off, or marked as not fitted.`,
  device_removed: msg`The device was removed or moved.`,
  reconnected: msg`It is sending readings again.`,
  water_usual: msg`Water is being used as usual again.`,
  power_returned: msg`The mains power is back.`,
  sensor_recovered: msg`The sensor works again.`,
  server_returned: msg`The server is running again.`,
  test_sent: msg`It was only a test.`,
  house_quiet: msg`The house was marked as empty or paused.`,
  stopped_rising: msg`The temperature stopped rising.`,
};
