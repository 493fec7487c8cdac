// @vitest-environment happy-dom
import { afterAll, expect, test } from 'vitest';
import { GOOD_AIR, type Json } from '../../../support/api';
import { MINUTE, PROMPT } from '../../../support/house';
import { openApp } from '../../../support/open-app';
import { startTestServer } from '../../../support/test-server';

const server = await startTestServer();
(window as Json).happyDOM.setURL(server.url);
afterAll(() => server.close());

test('a quiet house is red for bad air or an open alarm, and not for a probe being washed', async () => {
  const farm = await server.addFarm();
  async function quietHouse(name: string, mode: object, settings = {}) {
    const house = await farm.addDevice({ name, settings: { ...PROMPT.settings, ...settings } });
    await house.send();
    await farm.put(`${house.path}/mode`, mode);
    return house;
  }
  const paused = await quietHouse('Paused', { mode: 'paused' });
  const washed = await quietHouse('Washed', { mode: 'empty' });
  const frozen = await quietHouse('Frozen', { mode: 'empty' }, { frostBelow: 5 });
  for (let minute = 0; minute < 10; minute += 1) {
    server.clock.advance(MINUTE / 2);
    await frozen.send({ ...GOOD_AIR, temperature: 2 + minute / 10 });
  }
  server.clock.advance(5 * MINUTE);
  await paused.send({ ...GOOD_AIR, temperature: 40 });
  await washed.send({ ...GOOD_AIR, temperature: null });

  const app = await openApp(server.url, farm.token);
  await app.shows('2 houses need a look');
  const rows = [...document.querySelectorAll<HTMLElement>('.house')].map((row) => [
    row.querySelector('.house-row-words')?.textContent,
    row.dataset.tone,
  ]);
  expect(rows.sort()).toEqual([
    ['FrozenDisconnectedEmpty', 'high'],
    ['PausedToo hotAlarms Paused', 'high'],
    ['WashedEmpty', 'unknown'],
  ]);
});
