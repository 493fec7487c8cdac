import { expect } from 'vitest';
import { type Answer, type DeviceFields, GOOD_AIR, type Json } from './api';
import type { TestServer } from './test-server';

export const SECOND = 1000;
export const MINUTE = 60 * SECOND;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;

/** For a device whose silence is an alarm after a minute, from its first reading on. */
export const PROMPT = { settings: { offlineAfterSeconds: 60 } };

/** A new farm with one device, and the means to play that device's life on the server's clock. */
export async function addHouse(server: TestServer, fields?: DeviceFields) {
  const farm = await server.addFarm();
  const device = await farm.addDevice(fields);

  /** Lets time go by, then sends just these values as a live reading. */
  async function sendOnly(values: object, afterMs = 10 * SECOND) {
    server.clock.advance(afterMs);
    return device.send(values);
  }

  return {
    farm,
    device,
    sendOnly,
    /** The same, with good air for every metric not named. */
    report: (values: object = {}, afterMs?: number) =>
      sendOnly({ ...GOOD_AIR, ...values }, afterMs),
    set: (settings: object) => farm.put(`${device.path}/settings`, settings),
    /** The kinds of the farm's open alarms, sorted. */
    open: async () => kindsOf((await farm.summary()).alarms),
  };
}

export const kindsOf = (alerts: Json[]): string[] => alerts.map((each) => each.alert_type).sort();

/** Every refusal has its status, a code and a sentence. */
export function expectError(answer: Answer, status: number, code: string, cause = /\w/) {
  expect({ status: answer.status, ...answer.body }).toMatchObject({
    status,
    code,
    message: expect.stringMatching(cause),
  });
}
