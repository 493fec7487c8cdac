import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import Sqlite from 'better-sqlite3';
import { unzipSync } from 'fflate';
import { expect, it } from 'vitest';
import { type FormatNotes, storedFile } from '../../../formats/stored-format';
import type { Json } from '../../../support/api';
import { MINUTE } from '../../../support/house';
import { closedAfterTest, LOOPBACK_ALLOWED } from '../../../support/listeners';
import { startReceiver } from '../../../support/receiver';
import { startTestServer } from '../../../support/test-server';
import { scratchFolder } from '../../entry/cli/run';

it("sends what 0.1.0 left waiting, under its ids and in the language of the webhook's maker", async () => {
  const receiver = closedAfterTest(await startReceiver());
  const dataDir = scratchFolder();
  for (const [name, content] of Object.entries(unzipSync(storedFile('0.1.0.folder.zip')))) {
    writeFileSync(join(dataDir, name), content);
  }
  const released = new Sqlite(join(dataDir, 'farm-climate.db'));
  released.prepare('update webhooks set url = ?').run(receiver.url);
  // As that release kept a note that a second person had added.
  released.exec("update alarm_events set actor = 'second' where note is not null");
  const waiting = released
    .prepare<[], Json>("select * from deliveries where channel = 'webhook' and due_at is not null")
    .all()
    .map(({ id, payload }) => ({ id, event: JSON.parse(payload).event }));
  released.close();

  const notes: FormatNotes = JSON.parse(gunzipSync(storedFile('0.1.0.json.gz')).toString());
  const server = closedAfterTest(
    await startTestServer({ dataDir, ...LOOPBACK_ALLOWED, frozenAt: notes.now }),
  );
  await server.deliver(MINUTE);

  const events = receiver.requests.map(({ body }) => JSON.parse(String(body)));
  expect(waiting).toHaveLength(6);
  expect(events.map(({ id, event }) => ({ id, event }))).toEqual(expect.arrayContaining(waiting));
  for (const { text } of events) expect(text).toMatch(/[\u0600-\u06ff]/);
  expect(events.find(({ event }) => event === 'acknowledged').alert.acknowledged_note).toBeNull();
});
