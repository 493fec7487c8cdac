import type { JudgedReading } from '../../../domain/alarms/take-reading';
import type { HeardMessage } from '../../../domain/api/connecting';
import { MINUTE_MS, toIso } from '../../../domain/time/durations';
import type { Context } from '../../platform/context';
import type { Commit } from '../../platform/db/commit';
import type { Database } from '../../platform/db/tables';
import { hideKeys } from '../../platform/http/http-error';
import type { DeviceRow } from '../../things/houses/device-rows';
import { lockHouses, type WatchedDevice } from '../../things/houses/watches';
import { type Batch, type DeviceMessage, isChatter } from './decode';

const KEPT_MESSAGES = 20;
const MAX_EXCERPT = 600;
const MAX_NAME = 200;
const MAX_LISTED = 12;
const WATCHED_FOR_MS = 2 * MINUTE_MS;

interface Heard {
  message: DeviceMessage;
  batch: Batch;
  accepted: number;
  newest: JudgedReading | undefined;
  isFirst: boolean;
}

function outcomeOf({ batch, accepted }: Heard): HeardMessage['outcome'] {
  if (batch.problem) return isChatter(batch) ? 'ignored' : 'refused';
  return accepted > 0 ? 'stored' : 'duplicate';
}

function describe(heard: Heard, { sensors }: WatchedDevice, now: number): Omit<HeardMessage, 'id'> {
  const { message, batch, accepted, newest } = heard;
  const problems = [
    batch.problem ?? [],
    batch.rejected.map(({ problem }) => problem),
    batch.notes,
  ].flat();
  const kinds = new Map(problems.map((problem) => [problem.code, problem]));
  const named = sensors.filter(({ channel }) => newest?.values[channel]);
  const names = Object.fromEntries(
    named.map((each) => [each.channel, each.label ?? each.key ?? each.metric]),
  );
  return {
    received_at: toIso(now),
    topic: message.topic?.slice(0, MAX_NAME) ?? null,
    format: isChatter(batch) && !batch.eui ? null : batch.format,
    excerpt: message.text.slice(0, MAX_EXCERPT),
    outcome: outcomeOf(heard),
    accepted,
    rejected: batch.rejected.length,
    newest: newest ? { timestamp: toIso(newest.at), values: newest.values, names } : null,
    problems: [...kinds.values()],
    unused: [...batch.unused].slice(0, MAX_LISTED).map((name) => name.slice(0, MAX_NAME)),
  };
}

function selectNewest(db: Database, device: number) {
  const ofDevice = db.selectFrom('heard_messages').where('device', '=', device);
  return ofDevice.orderBy('number', 'desc').limit(KEPT_MESSAGES);
}

/**
 * Keeps a device's first message, its faulty ones, and all that come while someone is watching.
 * Any other costs no query: the locked row already says whether someone is.
 */
export async function noteMessage(
  { db, touchFarm }: Commit,
  device: WatchedDevice,
  heard: Heard,
  now: number,
): Promise<void> {
  const { batch } = heard;
  const isWatched = (device.watched_until ?? 0) > now;
  const isNews =
    heard.isFirst || batch.problem !== null || batch.rejected.length + batch.notes.length > 0;
  const isTalk = isChatter(batch) && batch.problem?.code !== 'unknown_numbers';
  if (!isWatched && (!isNews || isTalk)) return;

  const account = hideKeys(JSON.stringify(describe(heard, device, now)));
  await db.insertInto('heard_messages').values({ device: device.number, account }).execute();
  await db
    .deleteFrom('heard_messages')
    .where('device', '=', device.number)
    .where('number', 'not in', selectNewest(db, device.number).select('number'))
    .execute();
  if (isWatched) touchFarm(device.farm_id);
}

/** Whether its last word since its newest reading held only numbers that have no metric. */
export async function isNotUnderstood(db: Database, device: DeviceRow): Promise<boolean> {
  const row = await selectNewest(db, device.number).select('account').executeTakeFirst();
  if (!row) return false;
  const { received_at, outcome, problems }: HeardMessage = JSON.parse(row.account);
  return (
    outcome !== 'stored' &&
    Date.parse(received_at) >= (device.last_reading_at ?? 0) &&
    problems.some(({ code }) => code === 'unknown_numbers' || code === 'no_metric')
  );
}

/** Newest first. Asking is what counts as watching. */
export async function watchMessages(context: Context, device: DeviceRow): Promise<HeardMessage[]> {
  const watched_until = context.clock() + WATCHED_FOR_MS;
  if (watched_until - (device.watched_until ?? 0) > WATCHED_FOR_MS / 2) {
    await context.commit(async (commit) => {
      await lockHouses(commit, [device.house]);
      const state = commit.db.updateTable('devices').where('number', '=', device.number);
      return state.set({ watched_until }).execute();
    });
  }
  const rows = await selectNewest(context.db, device.number).selectAll().execute();
  return rows.map(({ number, account }) => ({ id: number, ...JSON.parse(account) }));
}
