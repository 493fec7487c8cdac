import type { IssuedToken, NewAccessToken } from '../../../domain/api/access-tokens';
import type { Session, User } from '../../../domain/api/auth';
import type { NewFlock } from '../../../domain/api/flocks';
import type { Summary } from '../../../domain/api/summary';
import { DAY_MS, toIso } from '../../../domain/time/durations';
import { callApi } from '../client/call-server';
import {
  type Account,
  ADMIN,
  APPLICANT,
  HISTORY_DAYS,
  HOUSE_SETTINGS,
  HOUSES,
  type House,
  OPERATOR,
  PROBES,
  ROUND,
} from './houses';

/** The flock before the present one, and then that one. The demo's farm is in this machine's zone. */
export function flocksOf({ deviceId, preset, ageDays }: House, startedAt: number): NewFlock[] {
  const start = new Date(startedAt);
  const today = Date.UTC(start.getFullYear(), start.getMonth(), start.getDate());
  const dateAt = (age: number): string => toIso(today + (age - ageDays) * DAY_MS).slice(0, 10);
  const flock = { devices: [deviceId], preset };
  const present = { ...flock, placed_on: dateAt(0) };
  const before = {
    ...flock,
    placed_on: dateAt(-ROUND.days),
    ended_on: dateAt(ROUND.lastDay - ROUND.days),
  };
  // One that left before the history begins would have no readings.
  return ageDays + ROUND.days - ROUND.lastDay < HISTORY_DAYS ? [before, present] : [present];
}

export interface DemoFarm {
  devices: { house: House; key: string }[];
  /** Call it once the sensors have been heard. */
  nameProbes(): Promise<void>;
  displayToken: string;
  embedToken: string;
  issuerToken: string;
}

/** Sets the server's clock this far behind the real one. */
type SetClockBack = (ms: number) => void;

const SPARE_SERIALS = 4;

function serialAt(index: number): string {
  return `DEMO-${String(index + 1).padStart(4, '0')}`;
}

async function signIn(url: string, { username, password }: Account): Promise<string> {
  return (await callApi<Session>(url, '/auth/login', { body: { username, password } })).token;
}

async function register(url: string, account: Account): Promise<void> {
  const body = {
    ...account,
    email: `${account.username}@example.com`,
    phone: '000 000 0000',
    timezone: Intl.DateTimeFormat().resolvedOptions().timeZone,
  };
  await callApi(url, '/auth/register', { body });
}

async function admitOperator(url: string, token: string): Promise<void> {
  const pending = await callApi<{ users: User[] }>(url, '/auth/pending-users', {
    method: 'GET',
    token,
  });
  const operator = pending.users.find(({ username }) => username === OPERATOR.username);
  await callApi(url, `/auth/approve-user/${operator?.id}`, { token, body: { approved: true } });
}

async function stockCatalogue(url: string, token: string): Promise<void> {
  const devices = Array.from({ length: HOUSES.length + SPARE_SERIALS }, (_, index) => ({
    device_serial: serialAt(index),
    device_model: 'Simulated sensor',
    manufacturer: 'Farm Climate demo',
  }));
  await callApi(url, '/admin/registered-devices/bulk', { token, body: { devices } });
}

/** Returns the device's key. */
async function addHouse(url: string, token: string, house: House, serial: string): Promise<string> {
  const { deviceId, name, location } = house;
  const body = { device_id: deviceId, device_serial: serial, name, location };
  await callApi(url, '/devices', { token, body });
  const path = `/devices/${deviceId}/key`;
  return (await callApi<{ device_key: string }>(url, path, { token })).device_key;
}

/** A reading is judged by the limits of its time, so they are set in the houses' past. */
async function setLimits(url: string, token: string, setClockBack: SetClockBack): Promise<void> {
  setClockBack((HISTORY_DAYS + 1) * DAY_MS);
  for (const { deviceId } of HOUSES) {
    await callApi(url, `/devices/${deviceId}/settings`, {
      method: 'PUT',
      token,
      body: HOUSE_SETTINGS,
    });
  }
  setClockBack(0);
  for (const body of HOUSES.flatMap((house) => flocksOf(house, Date.now()))) {
    await callApi(url, '/flocks', { token, body });
  }
}

async function nameProbes(url: string, token: string): Promise<void> {
  const { houses } = await callApi<Pick<Summary, 'houses'>>(url, '/houses', {
    method: 'GET',
    token,
  });
  for (const { id, key } of houses.flatMap(({ sensors }) => sensors)) {
    const [, probe] = Object.entries(PROBES).find(([name]) => name === key) ?? [];
    if (probe) await callApi(url, `/sensors/${id}`, { method: 'PUT', token, body: probe });
  }
}

async function issueToken(url: string, token: string, body: NewAccessToken): Promise<string> {
  return (await callApi<IssuedToken>(url, '/access-tokens', { token, body })).token;
}

/** Does what an admin and an operator would do on a new server, through the same routes. */
export async function setUpFarm(url: string, setClockBack: SetClockBack): Promise<DemoFarm> {
  const [admin] = await Promise.all([
    signIn(url, ADMIN),
    register(url, OPERATOR),
    register(url, APPLICANT),
  ]);
  await admitOperator(url, admin);
  await stockCatalogue(url, admin);

  const token = await signIn(url, OPERATOR);
  await callApi(url, '/farm', { method: 'PUT', token, body: { name: 'Demo farm' } });
  const devices: DemoFarm['devices'] = [];
  for (const [index, house] of HOUSES.entries()) {
    devices.push({ house, key: await addHouse(url, token, house, serialAt(index)) });
  }
  await setLimits(url, token, setClockBack);
  return {
    devices,
    nameProbes: () => nameProbes(url, token),
    displayToken: await issueToken(url, token, { name: 'Demo kiosk', kind: 'display' }),
    embedToken: await issueToken(url, token, { name: "Demo partner's page", kind: 'embed' }),
    issuerToken: await issueToken(url, token, { name: "Demo partner's server", kind: 'issuer' }),
  };
}
