import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { afterAll, beforeAll, describe, expect, it, vi } from 'vitest';
import { type Json, uniqueName } from '../../../support/api';
import { freePort } from '../../../support/built-server';
import { expectError } from '../../../support/house';
import { closedAfterTest } from '../../../support/listeners';
import { findProgram } from '../../../support/programs';
import { CONTACTS, SOON, startReachableFarm } from '../../../support/reach';
import { startTestServer } from '../../../support/test-server';

const NTFY = findProgram('ntfy', 'Install it with: micromamba install -c conda-forge ntfy');
const HOT = { temperature: 35 };

describe.skipIf(!NTFY)('A real ntfy server', () => {
  let origin = '';
  let stop: () => Promise<unknown>;

  beforeAll(async () => {
    const address = `127.0.0.1:${await freePort()}`;
    const child = spawn(NTFY ?? '', ['serve', '--listen-http', address], { stdio: 'ignore' });
    origin = `http://${address}`;
    stop = async () => child.kill() && once(child, 'exit');
    await vi.waitFor(() => fetch(`${origin}/v1/health`), SOON);
  });
  afterAll(() => stop?.());

  async function subscribe(options = {}) {
    const reach = await startReachableFarm(options, 'عنبر "1", A;B');
    const url = `${origin}/${uniqueName('farm')}`;
    const { id } = await reach.farm.post(CONTACTS, { channel: 'ntfy', url });
    async function messages(): Promise<Json[]> {
      const lines = await (await fetch(`${url}/json?poll=1`)).text();
      return lines.split('\n').flatMap((line) => (line ? JSON.parse(line) : []));
    }
    return { ...reach, id, messages };
  }

  /** As the phone's app does. */
  const press = ({ url, method, body }: Json) => fetch(url, { method, body });

  it('takes the answer through ntfy itself where the server has no public address', async () => {
    const local = { publicUrl: 'http://farm.local:8080' };
    const { server, farm, read, messages, newest } = await subscribe(local);
    await read({ humidity: 95 });
    await read({ humidity: 95, ...HOT });
    const [warning, critical] = await messages();
    expect(warning.priority).toBe(4);
    expect(critical).toMatchObject({
      title: 'عنبر "1", A;B: Temperature too high',
      priority: 5,
      actions: [{ action: 'http', label: 'Acknowledge', url: expect.stringContaining(origin) }],
    });
    // A press counts even if the server is away at that moment.
    await server.stop();
    await press(critical.actions[0]);
    await server.start();
    await expect.poll(newest, SOON).toMatchObject({ acknowledged_by: farm.username });
    const { alarms } = await farm.summary();
    expect(alarms.filter((alarm: Json) => alarm.acknowledged_at)).toHaveLength(1);
  });

  it('has its button call a server that has one', async () => {
    const publicUrl = 'https://farm.example.com';
    const { server, farm, id, read, messages, newest } = await subscribe({ publicUrl });
    expect(await farm.post(`${CONTACTS}/${id}/test`)).toMatchObject({ status: 'delivered' });
    await read(HOT);
    const [action] = (await messages())[1].actions;
    const { origin: called, pathname } = new URL(action.url);
    expect(called).toBe(publicUrl);
    expect((await press({ ...action, url: server.url + pathname })).status).toBe(200);
    expect((await newest()).acknowledged_by).toBe(farm.username);
  });
});

it("refuses a private address or one with no topic, and never gives back a topic's password", async () => {
  const farm = await closedAfterTest(await startTestServer()).addFarm();
  const add = (url: string) => farm.call('POST', CONTACTS, { body: { channel: 'ntfy', url } });
  expectError(await add('http://127.0.0.1/alarms'), 400, 'private_address');
  expectError(await add('https://ntfy.invalid/'), 400, 'invalid_topic');
  await add('https://phil:hunter2@ntfy.invalid/alarms?auth=hunter2');
  expect((await farm.get(CONTACTS)).contacts).toMatchObject([
    { label: 'https://ntfy.invalid/alarms' },
  ]);
});
