import { MAX_READINGS_PER_CALL } from '../../../domain/api/ingest';
import { SECOND_MS } from '../../../domain/time/durations';
import { type DeviceAccess, sendReadings } from '../client/call-server';
import { runDevice } from '../client/simulated-device';
import { type HouseSensors, houseHistory, houseSensors } from './house-sensors';
import type { DemoFarm } from './set-up-farm';

interface SimulatedHouse {
  name: string;
  access: DeviceAccess;
  sensors: HouseSensors;
}

interface LiveHouses {
  /** Every house has sent its first reading, or has given up. */
  reporting: Promise<unknown>;
  stopped: Promise<unknown>;
}

const LIVE_EVERY_MS = 5 * SECOND_MS;

/** Gives each house its past, and returns the houses ready to carry on from it. */
export async function loadHistory(
  url: string,
  farm: DemoFarm,
  signal: AbortSignal,
): Promise<SimulatedHouse[]> {
  const now = Date.now();
  const houses = farm.devices.map(({ house, key }, seed) => ({
    name: house.name,
    access: { url, key },
    sensors: houseSensors(house, seed, now),
  }));
  for (const { access, sensors } of houses) {
    const history = houseHistory(sensors, now);
    while (history.length > 0) {
      signal.throwIfAborted();
      await sendReadings(access, '/devices/self/history', history.splice(0, MAX_READINGS_PER_CALL));
    }
  }
  return houses;
}

export function runHouses(
  houses: SimulatedHouse[],
  signal: AbortSignal,
  say: (line: string) => void,
): LiveHouses {
  const runs = houses.map(({ name, access, sensors }) => {
    const onNews = (line: string): void => say(`${name}: ${line}`);
    let onSent = (): void => {};
    const firstSent = new Promise<void>((resolve) => {
      onSent = resolve;
    });
    // A visitor may delete a house or replace its key. The others carry on.
    const stopped = runDevice({
      access,
      sensors,
      everyMs: LIVE_EVERY_MS,
      signal,
      onNews,
      onSent,
    }).catch((error: Error) => onNews(`stopped. ${error.message}`));
    return { reporting: Promise.race([firstSent, stopped]), stopped };
  });
  return {
    reporting: Promise.all(runs.map((run) => run.reporting)),
    stopped: Promise.all(runs.map((run) => run.stopped)),
  };
}
