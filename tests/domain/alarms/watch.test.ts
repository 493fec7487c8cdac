import { describe, expect, it } from 'vitest';
import { connectionOf, deviceWindowMs } from '../../../src/domain/alarms/device-condition';
import { describeDevice } from '../../../src/domain/alarms/house-view';
import {
  changeRules,
  checkWatch,
  excuseSilence,
  nextCheckAt,
  takeCall,
  type WatchResult,
} from '../../../src/domain/alarms/watch';
import { deviceStateOf, newHouseState } from '../../../src/domain/alarms/watch-state';
import { judgeReading, type RawValues } from '../../../src/domain/metrics/faults';
import { HOUR, MINUTE, SECOND } from '../../support/house';
import { oneBox, type Settings } from './rules';

/** Plays a device's life as the server does: its state is stored, and looked at only when due. */
function watchDevice(settings: Settings = {}) {
  let rules = oneBox(settings);
  let state = newHouseState();
  let now = Date.UTC(2026, 0, 1);
  const log: string[] = [];

  function keep(result: WatchResult) {
    state = JSON.parse(JSON.stringify(result.state));
    log.push(...result.events.map((event) => `${event.type} ${event.kind}`));
  }

  function wait(ms: number) {
    const end = now + ms;
    for (let due = nextCheckAt(state, rules, now); due !== null && due <= end; ) {
      now = due;
      keep(checkWatch(state, rules, now));
      due = nextCheckAt(state, rules, now);
    }
    now = end;
  }

  function send(raw: RawValues, afterMs = 10 * SECOND, times = 1) {
    for (let count = 0; count < times; count += 1) {
      wait(afterMs);
      const readings = [{ at: now, values: judgeReading(now, raw, null).values }];
      keep(takeCall(state, rules, { device: 1, readings, clockOffsetMs: 0 }, now));
    }
  }

  return {
    log,
    wait,
    send,
    set(change: Settings) {
      const before = rules;
      rules = oneBox({ ...settings, ...change });
      keep(changeRules(state, before, rules, now));
    },
    serverReturns: () => keep(excuseSilence(state, rules, now)),
    open: () => Object.keys({ ...state.open, ...deviceStateOf(state, 1).open }).sort(),
    windowMs: () => deviceWindowMs(deviceStateOf(state, 1), rules.device),
    connection: () => connectionOf(deviceStateOf(state, 1), rules.device, now),
    temperatureStatus: () =>
      describeDevice({}, rules.device, { state, rules }, now).statuses.temperature,
  };
}

describe("a device's pace", () => {
  it('is that of each metric, when each comes in a message of its own', () => {
    const device = watchDevice();
    for (let round = 0; round < 4; round += 1) {
      device.send({ temperature: 25 }, 5 * MINUTE - SECOND);
      device.send({ co2: 600 }, SECOND);
    }
    expect(device.windowMs()).toBe(12.5 * MINUTE);
    expect(device.open()).toEqual([]);
  });

  it('lets one sensor be slower than the rest, once that is its habit', () => {
    const device = watchDevice();
    const round = () => {
      device.send({ temperature: 25, co2: 600 });
      device.send({ temperature: 25 }, 10 * SECOND, 29);
    };
    for (let count = 0; count < 3; count += 1) round();
    device.log.length = 0;
    round();
    expect(device.log).toEqual([]);
    expect(device.windowMs()).toBe(MINUTE);
  });

  it('is not set for ever by a fast sensor that has stopped', () => {
    const device = watchDevice();
    device.send({ temperature: 25, co2: 600 }, 10 * SECOND, 10);
    device.send({ co2: 600 }, 5 * MINUTE, 10);
    expect(device.windowMs()).toBe(12.5 * MINUTE);
    expect(device.open()).toEqual(['sensor_malfunction']);
    expect(device.temperatureStatus()).toBe('stale');
  });

  it('is not slowed by an outage', () => {
    const device = watchDevice();
    device.send({ temperature: 25 }, 10 * SECOND, 3);
    device.send({ temperature: 25 }, HOUR);
    expect(device.windowMs()).toBe(MINUTE);
  });
});

describe("an alarm's delay", () => {
  it('runs out even if the sensor dies while it is too hot', () => {
    const device = watchDevice({ alarmDelaySeconds: 30 });
    device.send({ temperature: 35 });
    device.send({ temperature: -127 });
    device.wait(20 * SECOND - 1);
    expect(device.open()).toEqual([]);
    device.wait(1);
    expect(device.open()).toEqual(['temperature_high']);
  });

  it('does not hold back the ammonia warning for good while the high alarm waits', () => {
    const device = watchDevice({ alarmDelaySeconds: 30 });
    for (const ammonia of [30, 20, 30, 20]) device.send({ ammonia });
    expect(device.open()).toEqual(['ammonia_warning']);
  });
});

describe("the grace after a server's return", () => {
  it('shrinks when the owner shortens the window', () => {
    const device = watchDevice({ offlineAfterSeconds: 7200 });
    device.send({ temperature: 25 });
    device.wait(10 * MINUTE);
    device.serverReturns();
    device.set({ offlineAfterSeconds: 60 });
    device.wait(MINUTE);
    expect(device.open()).toEqual(['device_offline']);
  });

  it('is given anew for a new silence', () => {
    const device = watchDevice();
    for (let outage = 0; outage < 2; outage += 1) {
      device.send({ temperature: 25 }, 0);
      device.wait(50 * SECOND);
      device.serverReturns();
      device.wait(50 * SECOND);
    }
    expect(device.log).toEqual([]);
  });
});

describe("a server's clock that is set back", () => {
  it('neither keeps a silent device green nor makes new readings look old', () => {
    const device = watchDevice();
    device.send({ temperature: 25 });
    device.wait(-HOUR);
    expect(device.connection()).toBe('offline');
    device.send({ temperature: 35 });
    expect(device.connection()).toBe('online');
    expect(device.open()).toEqual(['temperature_high']);
  });

  it('does not put off the alarm for a device that stays silent', () => {
    const device = watchDevice();
    device.send({ temperature: 25 }, 10 * SECOND, 3);
    device.wait(-HOUR);
    device.serverReturns();
    device.wait(2 * MINUTE);
    expect(device.open()).toEqual(['device_offline']);
  });
});
