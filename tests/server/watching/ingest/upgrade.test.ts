import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { unzipSync } from 'fflate';
import { expect, it, onTestFinished } from 'vitest';
import { type FormatNotes, storedFile } from '../../../formats/stored-format';
import type { Json } from '../../../support/api';
import { MINUTE } from '../../../support/house';
import { TASMOTA } from '../../../support/sender-samples';
import { startTestServer } from '../../../support/test-server';
import { scratchFolder } from '../../entry/cli/run';

const GASES = { humidity: 55, co2: 800, ammonia: 4 };

it.for<[string, object, string]>([
  ['Tasmota', { ...TASMOTA, MQ137: { NH3: 4 } }, 'SHT3X'],
  ['Dragino', { ...GASES, TempC_DS: 327.67, TempC_SHT: 25 }, 'TempC_SHT'],
  ['words that are now metrics', { ...GASES, temp: 25, mains: 230, water: 'ok' }, 'temp'],
  ['a name that is now the weather', { ...GASES, weather_temp: 25 }, 'weather_temp'],
])('a device of 0.1.0 keeps its sensors, and gets no fault: %s', async ([, body, key]) => {
  const dataDir = scratchFolder();
  for (const [name, content] of Object.entries(unzipSync(storedFile('0.1.0.folder.zip')))) {
    writeFileSync(join(dataDir, name), content);
  }
  const notes: FormatNotes = JSON.parse(gunzipSync(storedFile('0.1.0.json.gz')).toString());
  const server = await startTestServer({ dataDir, frozenAt: notes.now });
  onTestFinished(() => server.close());
  const owner = server.as(notes.tokens.owner ?? '');
  const sensors = async (): Promise<Json[]> =>
    (await owner.get('/houses')).houses.flatMap((house: Json) => house.sensors);
  const before = await sensors();

  for (let sent = 0; sent < 8; sent += 1) {
    server.clock.advance(11 * MINUTE);
    await server.as(notes.deviceKey).post('/ingest', body);
  }
  const heir = (await sensors()).find((each) => each.key === key && each.metric === 'temperature');
  expect(before.map(({ id }) => id)).toContain(heir.id);
  const { alarms } = await owner.get('/dashboard/summary');
  const own = alarms.filter(({ device_id }: Json) => device_id === heir.device_id);
  expect(own.map(({ alert_type }: Json) => alert_type)).not.toContain('sensor_malfunction');
});
