import { randomUUID } from 'node:crypto';

export const ADMIN_PASSWORD = 'admin-password';
export const USER_PASSWORD = 'farmer-password';

/** Inside every default limit. */
export const GOOD_AIR = { temperature: 25, humidity: 55, co2: 600, ammonia: 5 };

/** The same, but never so still that a sensor looks stuck. */
export function movingAir(step: number) {
  const wobble = step % 2;
  return {
    temperature: 25.1 + wobble / 10,
    humidity: 55 + wobble,
    co2: 600 + wobble,
    ammonia: 5 + wobble,
  };
}

// biome-ignore lint/suspicious/noExplicitAny: a test checks the shape of an answer by asserting on it
export type Json = any;

export interface Answer {
  status: number;
  body: Json;
  headers: Headers;
}

export interface CallOptions {
  body?: unknown;
  /** Sent as it is, in place of `body`. */
  raw?: string | Uint8Array<ArrayBuffer>;
  headers?: Record<string, string>;
  signal?: AbortSignal;
}

export const uniqueName = (prefix: string) => `${prefix}-${randomUUID().slice(0, 8)}`;

/** Calls paths under /api. `call` gives any answer; the four verbs give a 2xx's body, or throw. */
export function createCaller(url: string, token?: string, farmId?: string) {
  async function call(method: string, path: string, options: CallOptions = {}): Promise<Answer> {
    const body = options.raw ?? JSON.stringify(options.body);
    const response = await fetch(`${url}/api${path}`, {
      method,
      body,
      signal: options.signal,
      headers: {
        ...(token !== undefined && { authorization: `Bearer ${token}` }),
        ...(farmId !== undefined && { 'x-farm-id': farmId }),
        ...(body !== undefined && { 'content-type': 'application/json' }),
        ...options.headers,
      },
    });
    const text = await response.text();
    const isJson = text !== '' && response.headers.get('content-type')?.includes('json');
    const { status, headers } = response;
    return { status, headers, body: isJson ? JSON.parse(text) : text };
  }

  const verb = (method: string) => async (path: string, body?: unknown) => {
    const answer = await call(method, path, { body });
    if (answer.status < 300) return answer.body;
    throw new Error(`${method} ${path} gave ${answer.status}: ${JSON.stringify(answer.body)}`);
  };

  return { call, get: verb('GET'), post: verb('POST'), put: verb('PUT'), delete: verb('DELETE') };
}

export type Caller = ReturnType<typeof createCaller>;

export function newRegistration(fields: Record<string, unknown> = {}) {
  const username = uniqueName('farmer');
  return {
    name: 'Test Farmer',
    username,
    email: `${username}@example.com`,
    password: USER_PASSWORD,
    phone: '+20 100 000 0000',
    ...fields,
  };
}

export interface DeviceFields {
  device_id?: string;
  device_serial?: string;
  name?: string;
  location?: string;
  house_id?: string;
  settings?: Record<string, unknown>;
}

/** Sets things up through the public routes of the server at `url` (an origin, without /api). */
export function createApi(url: string, adminPassword = ADMIN_PASSWORD) {
  const anonymous = createCaller(url);
  const as = (token: string) => ({ ...createCaller(url, token), token });

  async function signIn(username: string, password = USER_PASSWORD) {
    const { token, user } = await anonymous.post('/auth/login', { username, password });
    return { ...as(token), user, username, password };
  }

  let adminSession: Awaited<ReturnType<typeof signIn>> | undefined;

  /** Signs in again when a moved clock has ended the last session. */
  async function admin() {
    if (!adminSession || (await adminSession.call('GET', '/auth/verify')).status !== 200) {
      adminSession = await signIn('admin', adminPassword);
    }
    return adminSession;
  }

  /** Registers a user and leaves them pending. */
  async function register(fields?: Record<string, unknown>) {
    const registration = newRegistration(fields);
    await anonymous.post('/auth/register', registration);
    const { users } = await (await admin()).get('/auth/pending-users');
    const { id } = users.find((user: Json) => user.username === registration.username);
    return { ...registration, id: id as string };
  }

  /** Adds a serial to the catalogue and gives its entry. */
  async function addSerial(fields: Record<string, unknown> = {}) {
    const entry = { device_serial: uniqueName('SN'), device_model: 'FC-4', ...fields };
    return (await (await admin()).post('/admin/registered-devices', entry)).data;
  }

  /** Adds a device with a key to the owner's farm, and its serial to the catalogue unless given. */
  async function addDevice(owner: Caller, { settings, ...fields }: DeviceFields = {}) {
    const serial: string = fields.device_serial ?? (await addSerial()).device_serial;
    const deviceId = fields.device_id ?? uniqueName('house');
    const name = fields.name ?? deviceId;
    const { device } = await owner.post('/devices', {
      ...fields,
      device_id: deviceId,
      device_serial: serial,
      name,
    });
    const path = `/devices/${device.id}`;
    if (settings) await owner.put(`${path}/settings`, settings);
    const key: string = (await owner.post(`${path}/key`)).device_key;
    const caller = createCaller(url, key);
    return {
      ...caller,
      id: device.id as string,
      deviceId,
      houseId: device.house_id as string,
      serial,
      name,
      key,
      path,
      send: (readings: unknown = GOOD_AIR) => caller.post('/ingest', readings),
      sendHistory: (readings: unknown[]) => caller.post('/devices/self/history', readings),
      /** Its entry in the summary. */
      async latest() {
        const summary = await owner.get('/dashboard/summary');
        return summary.latest_readings.find((entry: Json) => entry.id === device.id);
      },
      /** Its house, with the values and sensors. */
      async house() {
        const { house_id } = (await owner.get(path)).device;
        return (await owner.get(`/houses/${house_id}`)).house;
      },
      /** Its stored rows, oldest first. */
      async readings(): Promise<Json[]> {
        return (await owner.get(`${path}/readings?sortOrder=asc&limit=10000`)).readings;
      },
      /** Its alerts, open and ended, newest first. */
      async alerts(): Promise<Json[]> {
        const query = new URLSearchParams({ device_id: deviceId, limit: '1000' });
        return (await owner.get(`/sensor-alerts?${query}`)).alerts;
      },
    };
  }

  /** Registers and approves a user, and signs them in to their empty farm. */
  async function addFarm(fields?: Record<string, unknown>) {
    const { id, username, password } = await register(fields);
    await (await admin()).post(`/auth/approve-user/${id}`, { approved: true });
    const owner = await signIn(username, password);
    return {
      ...owner,
      addDevice: (device?: DeviceFields) => addDevice(owner, device),
      summary: () => owner.get('/dashboard/summary'),
      /** A display token for all devices, unless `token` says otherwise. */
      async addToken(token: Record<string, unknown> = {}) {
        const body = { name: 'Test token', kind: 'display', ...token };
        const issued = await owner.post('/access-tokens', body);
        return {
          ...as(issued.token),
          id: issued.id as string,
          frameUrl: issued.frame_url as string,
        };
      },
    };
  }

  return { url, anonymous, as, signIn, admin, register, addSerial, addDevice, addFarm };
}

export type Api = ReturnType<typeof createApi>;
export type TestFarm = Awaited<ReturnType<Api['addFarm']>>;
export type TestDevice = Awaited<ReturnType<Api['addDevice']>>;
