/** Keeps each offline alarm in its outage. All of it runs with the farm's notices locked. */
import { randomUUID } from 'node:crypto';
import type { Alert } from '../../../../domain/api/alerts';
import {
  allClearAt,
  beginOutage,
  belongsTo,
  type Outage,
  type Pulse,
  pulseOf,
} from '../../../../domain/notifications/outages';
import type { Told } from '../../../../domain/notifications/plan';
import { type Commit, inStatements } from '../../../platform/db/commit';
import type { Database } from '../../../platform/db/tables';
import { eachDevice, listWatches } from '../../../things/houses/watches';
import { alertsById } from '../../../watching/alarms/alerts';

export interface FarmOutages {
  /** By the id of each of its alarms. */
  outages: Map<string, Outage>;
  pulses: Pulse[];
}

export async function loadPulses(db: Database, farmId: string): Promise<Pulse[]> {
  const watches = eachDevice(await listWatches(db, { farmId, houses: null }));
  return watches.flatMap(({ house, device, state }) => {
    const { device_id, name: device_name } = device;
    const named = { device_id, device_name, house_id: house.id, house_name: house.name };
    return pulseOf(named, state, device) ?? [];
  });
}

/** The whole of each outage that one of these alarms is in. */
export async function loadOutages(db: Database, alarmIds: readonly string[]): Promise<Outage[]> {
  if (alarmIds.length === 0) return [];
  const ids = db.selectFrom('outage_alarms').select('outage_id').where('alarm_id', 'in', alarmIds);
  const rows = await db
    .selectFrom('outage_alarms')
    .innerJoin('alarms', 'alarms.id', 'alarm_id')
    .selectAll('outage_alarms')
    .where('outage_id', 'in', ids)
    .orderBy('alarms.number')
    .execute();
  const alerts = await alertsById(
    db,
    rows.map((row) => row.alarm_id),
  );
  const outages = new Map<string, Outage>();
  for (const { alarm_id, outage_id: id, began_by: beganBy } of rows) {
    const alarm = alerts.get(alarm_id);
    const outage = outages.get(id);
    if (alarm && outage) outage.alarms.push(alarm);
    else if (alarm) outages.set(id, { id, beganBy, alarms: [alarm] });
  }
  return [...outages.values()];
}

/** Those that are open, or of which something is still to say. Oldest first. */
async function liveOfflineAlarms(db: Database, farmId: string): Promise<string[]> {
  const offline = db.selectFrom('alarms').select(['alarms.id', 'alarms.number as number']);
  const open = offline.where('farm_id', '=', farmId).where('resolved_at', 'is', null);
  const untold = offline
    .innerJoin('notices', 'notices.alarm_id', 'alarms.id')
    .where('notices.farm_id', '=', farmId)
    .where('due_at', 'is not', null);
  const listed = offline
    .innerJoin('escalations', 'escalations.alarm_id', 'alarms.id')
    .where('escalations.farm_id', '=', farmId);
  const rows = await open
    .where('kind', '=', 'device_offline')
    .union(untold.where('kind', '=', 'device_offline'))
    .union(listed.where('kind', '=', 'device_offline'))
    .orderBy('number')
    .execute();
  return rows.map(({ id }) => id);
}

async function store({ db }: Commit, outage: Outage, alarms: readonly Alert[]): Promise<void> {
  const place = { outage_id: outage.id, began_by: outage.beganBy };
  for (const some of inStatements(alarms)) {
    await db
      .insertInto('outage_alarms')
      .values(some.map(({ id }) => ({ alarm_id: id, ...place })))
      .onConflict((conflict) => conflict.column('alarm_id').doUpdateSet(place))
      .execute();
  }
}

/** Houses that stay dead become an outage of their own, and one that joined unsaid is told now. */
async function splitOff(commit: Commit, outage: Outage, now: number): Promise<Outage[]> {
  const [back, ...moreBack] = outage.alarms.filter(({ resolved_at }) => resolved_at !== null);
  const [dead, ...moreDead] = outage.alarms.filter(({ resolved_at }) => resolved_at === null);
  if (!back || !dead) return [outage];
  const rest: Outage = { ...outage, id: randomUUID(), alarms: [dead, ...moreDead] };
  await store(commit, rest, rest.alarms);

  const { db } = commit;
  for (const { id, acknowledged_at } of rest.alarms) {
    if (acknowledged_at) continue;
    const joined = { alarm_id: id, event: 'raised', reason: 'joined' } as const;
    const listeners = db.selectFrom('notices').select('listener');
    await db
      .deleteFrom('notices')
      .where('alarm_id', '=', id)
      .where('due_at', 'is not', null)
      .where(
        'listener',
        'in',
        listeners.where((eb) => eb.and(joined)),
      )
      .execute();
    await db
      .updateTable('notices')
      .set({ created_at: now, due_at: now, reason: null, message_id: null })
      .where((eb) => eb.and(joined))
      .execute();
    await db.updateTable('escalations').set({ due_at: now }).where('alarm_id', '=', id).execute();
  }
  return [{ ...outage, alarms: [back, ...moreBack] }, rest];
}

/** Gives each new offline alarm its outage, and stops waiting for houses that do not come back. */
export async function updateOutages(
  commit: Commit,
  farmId: string,
  now: number,
): Promise<FarmOutages> {
  const { db } = commit;
  const ids = await liveOfflineAlarms(db, farmId);
  if (ids.length === 0) return { outages: new Map(), pulses: [] };
  const pulses = await loadPulses(db, farmId);
  const known = await loadOutages(db, ids);
  const placed = new Set(known.flatMap(({ alarms }) => alarms.map(({ id }) => id)));
  const newIds = ids.filter((id) => !placed.has(id));
  const alerts = await alertsById(db, newIds);

  for (const alarm of newIds.flatMap((id) => alerts.get(id) ?? [])) {
    const pulse = pulses.find(({ device_id }) => device_id === alarm.device_id);
    const joined = known.find((each) => belongsTo(each, alarm, pulse));
    const outage = joined ?? beginOutage(alarm.id, alarm, pulse);
    if (joined) joined.alarms.push(alarm);
    else known.push(outage);
    await store(commit, outage, [alarm]);
  }

  const outages = new Map<string, Outage>();
  for (const whole of known) {
    const isOver = (allClearAt(whole, pulses, now) ?? Number.POSITIVE_INFINITY) <= now;
    for (const outage of isOver ? await splitOff(commit, whole, now) : [whole]) {
      for (const { id } of outage.alarms) outages.set(id, outage);
    }
  }
  return { outages, pulses };
}

/** Each listener's newest message of each event about each outage, newest first. */
export async function loadTold(
  db: Database,
  outages: Iterable<Outage>,
): Promise<(Told & { listener: string })[]> {
  const ids = [...new Set([...outages].map(({ id }) => id))];
  if (ids.length === 0) return [];
  return db
    .with('newest', (query) =>
      query
        .selectFrom('outage_alarms')
        .innerJoin('notices', 'notices.alarm_id', 'outage_alarms.alarm_id')
        .innerJoin('deliveries', 'deliveries.message_id', 'notices.message_id')
        .select((eb) => [
          'outage_id',
          'listener',
          'event',
          eb.fn.max('deliveries.number').as('last'),
        ])
        .where('outage_id', 'in', ids)
        .where('reason', 'is', null)
        .where('event', 'not in', ['acknowledged', 'resolved'])
        .groupBy(['outage_id', 'listener', 'event']),
    )
    .selectFrom('newest')
    .innerJoin('deliveries', 'deliveries.number', 'last')
    .select(['outage_id as outageId', 'message_id as messageId', 'created_at as at'])
    .select(['listener', 'event'])
    .orderBy('last', 'desc')
    .execute();
}
