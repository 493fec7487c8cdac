/** A server for each test file that imports this, and the app opened on it. */
import { afterAll, afterEach, vi } from 'vitest';
import type { Json } from '../support/api';
import { DAY } from '../support/house';
import { openApp } from '../support/open-app';
import { startTestServer } from '../support/test-server';

export const server = await startTestServer();
(window as Json).happyDOM.setURL(server.url);
afterAll(() => server.close());
afterEach(() => void vi.unstubAllGlobals());

export const dateIn = (days: number) => server.clock.iso(days * DAY).slice(0, 10);
export const open = (path: string, user?: { token: string }, farmId?: string) =>
  openApp(server.url + path, user?.token, farmId);

export async function addHouse(fields = {}) {
  const farm = await server.addFarm();
  const settings = { offlineAfterSeconds: 3600 };
  const house = await farm.addDevice({ device_id: 'h1', name: 'North', settings, ...fields });
  return { farm, house };
}
