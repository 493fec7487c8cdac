/** What the screens must show of a house, by what its devices really sent. */
import type { Json } from '../support/api';
import { HOUR } from '../support/house';
import type { Device, Probe, Time } from './device';

export type Breaks = (promise: string, what: unknown) => void;

interface Look {
  summary: Json;
  time: Time;
  upForMs: number;
  breaks: Breaks;
}

export function sensorOf(summary: Json, { api, house }: Device, { key }: Probe): Json {
  return summary.houses
    .find(({ id }: Json) => id === house.id)
    .sensors.find(
      (sensor: Json) =>
        sensor.device_id === api.deviceId && sensor.metric === 'temperature' && sensor.key === key,
    );
}

/** The alarm probes of a device that are not known to be inside the limits. */
function doubtsOf(device: Device, time: Time): Probe[] {
  return device.probes.filter((probe) => {
    const isFresh = time.elapsed - probe.heardAt <= device.trustedForMs(probe);
    const isKnown = probe.word === 'good' && isFresh && !device.isPaused();
    return probe.use === 'alarm' && probe.word !== null && !isKnown;
  });
}

function checkHeat(device: Device, heat: Json[], { summary, breaks }: Look) {
  const [alarm, ...others] = heat;
  if (others.length > 0) breaks('Two alarms for one house', heat);
  for (const probe of device.probes) {
    const before = probe.alarmId;
    probe.alarmId = probe.isHot ? alarm?.id : undefined;
    if (!probe.word) continue;
    const sensor = sensorOf(summary, device, probe);
    const isNamed = alarm?.sensors.some(({ id }: Json) => id === sensor?.id);
    if (probe.isHot && !isNamed) breaks('Heat with no alarm', { probe, sensor, alarm });
    else if (probe.isHot && before && before !== alarm.id)
      breaks('One excursion, two alarms', probe);
    if (isNamed && (probe.use !== 'alarm' || !probe.wasEverHot)) breaks('A false alarm', probe);
  }
}

/** `devices` are all that one house has. */
export function checkHouse(devices: readonly [Device, ...Device[]], look: Look) {
  const { summary, time, upForMs, breaks } = look;
  const { id } = devices[0].house;
  const open = (kind: string): Json[] =>
    summary.alarms.filter((alarm: Json) => alarm.house_id === id && alarm.alert_type === kind);
  const checkValue = (of: string, status: string | undefined, doubts: Probe[]) => {
    if (status === 'normal' && doubts.length > 0) breaks(`A ${of} normal while in doubt`, doubts);
  };

  const { values } = summary.houses.find((house: Json) => house.id === id);
  const doubts = devices.flatMap((device) => doubtsOf(device, time));
  checkValue('house', values.temperature?.status, doubts);
  if (open('temperature_low').length > 0) breaks('A false alarm', open('temperature_low'));

  for (const device of devices) {
    const shown = summary.latest_readings.find((each: Json) => each.id === device.api.id);
    checkValue('device', shown.statuses.temperature, doubtsOf(device, time));
    checkHeat(device, open('temperature_high'), look);
    if (device.isPaused()) continue;

    const [power] = open('power_lost');
    if (device.power && device.power !== 'mains' && !power) {
      breaks('A power cut with no alarm', device.power);
    }
    // Another device's contact may not yet have said that the generator stopped.
    const isDark = device.power === 'none' && devices.length === 1;
    if (isDark && power?.severity === 'warning') breaks('A power cut called a warning', power);
    const silentMs = Math.min(time.elapsed - device.heardAt, upForMs);
    const isOverdue = silentMs > Math.max(device.trustedForMs(device), HOUR / 2);
    const isOffline = open('device_offline').some((each) => each.device_id === shown.device_id);
    if (device.heardAt > 0 && isOverdue && !isOffline) {
      breaks('Silence with no alarm', { silentMs, mode: shown.mode });
    }
  }
}
