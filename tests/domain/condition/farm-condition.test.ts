import { expect, test } from 'vitest';
import { type DeviceFacts, farmCondition } from '../../../src/domain/condition/farm-condition';
import { byMetric } from '../../../src/domain/metrics/metrics';

const online = (statuses: Partial<DeviceFacts['statuses']> = {}): DeviceFacts => ({
  connection: 'online',
  online: true,
  statuses: { ...byMetric(() => 'normal' as const), ...statuses },
});
const offline: DeviceFacts = {
  connection: 'offline',
  online: false,
  statuses: byMetric(() => 'stale'),
};
const waiting: DeviceFacts = {
  connection: 'waiting',
  online: false,
  statuses: byMetric(() => 'none'),
};

test('a sensor that is not fitted and a device still waiting do not spoil a normal farm', () => {
  expect(farmCondition([online({ ammonia: 'none' }), waiting], [])).toEqual({
    counts: { total: 2, online: 1, offline: 0, waiting: 1 },
    system: 'online',
    quiet: [],
    doubts: [],
    allNormal: true,
  });
});

test.each(['failed', 'suspect', 'stale', 'high', 'low', 'warning'] as const)(
  'one %s value keeps the farm from being normal, even before any alarm',
  (status) => {
    const device = online({ humidity: status });
    expect(farmCondition([online(), device], [])).toMatchObject({
      allNormal: false,
      doubts: [{ house: device, metric: 'humidity', status }],
    });
  },
);

test('an open alarm keeps the farm from being normal', () => {
  expect(farmCondition([online()], [{}]).allNormal).toBe(false);
});

test('one offline device is one doubt, and the system is only partly online', () => {
  expect(farmCondition([online(), offline], [])).toMatchObject({
    system: 'partly_online',
    doubts: [{ house: offline, metric: null }],
    allNormal: false,
  });
});

test.each([[[]], [[waiting]], [[offline]], [[{ ...online(), online: false }]]])(
  'a farm where nothing reports has issues and is not normal (%#)',
  (devices) => {
    expect(farmCondition(devices, [])).toMatchObject({ system: 'issues', allNormal: false });
  },
);

test('a stocked house with no sensor fitted is a doubt, alone or beside a normal one', () => {
  const device = online(waiting.statuses);
  for (const houses of [[device], [online(), device]]) {
    expect(farmCondition(houses, [])).toMatchObject({
      allNormal: false,
      doubts: [{ house: device }],
    });
  }
  expect(farmCondition([online(), { ...device, mode: 'empty' }], []).doubts).toEqual([]);
});

test('the system is not shown green while a sensor is failed', () => {
  expect(farmCondition([online(byMetric(() => 'failed'))], []).system).toBe('partly_online');
});

test('heat stress keeps the farm from being normal', () => {
  const device: DeviceFacts = { ...online(), heat_index: { value: 29.4, band: 'severe' } };
  expect(farmCondition([device], [])).toMatchObject({
    allNormal: false,
    doubts: [{ house: device }],
  });
});
