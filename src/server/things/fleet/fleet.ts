import type { I18n, MessageDescriptor } from '@lingui/core';
import { msg } from '@lingui/core/macro';
import { deviceStateOf } from '../../../domain/alarms/watch-state';
import type { FleetDevice } from '../../../domain/api/fleet';
import { textField } from '../../../domain/history/readings-csv';
import { toIso } from '../../../domain/time/durations';
import { inStatements } from '../../platform/db/commit';
import type { Database } from '../../platform/db/tables';
import { loadEntries } from '../catalogue/entries';
import { claimOf, loadHolders } from './claims';
import type { Unit } from './unit-index';

/** From the database as it is now. The census only chooses them. */
export async function describeUnits(
  db: Database,
  units: readonly Unit[],
  now: number,
): Promise<FleetDevice[]> {
  const ids = units.map(({ id }) => id);
  const entries = await loadEntries(db, ids, now);
  const farms = new Set(entries.flatMap(({ watch }) => watch?.device.farm_id ?? []));
  const holders = await loadHolders(db, [...farms]);
  const twins = new Map(units.map((unit) => [unit.id, [...unit.twins]]));
  return entries.map(({ entry, watch }) => {
    const state = watch && deviceStateOf(watch.state, watch.device.number);
    const claim = watch && state && claimOf(state, watch.device, now);
    const holder = watch && holders.get(watch.device.farm_id);
    return {
      ...entry,
      state: claim?.state ?? 'unclaimed',
      farm: holder?.farm ?? null,
      owner: holder?.owner ?? null,
      // One whose clock is wrong has been heard, though it has no reading that counts.
      last_seen: entry.last_activity ?? toIso(state?.lastCallAt ?? null),
      battery: state?.info?.battery ?? null,
      battery_low: claim?.battery === 'low',
      rssi: state?.info?.rssi ?? null,
      firmware: claim?.firmware ?? null,
      twins: twins.get(entry.id) ?? [],
    };
  });
}

type Cell = string | number | null | undefined;

/** The first three are those of a bulk upload, which reads them in either language. */
const COLUMNS: [MessageDescriptor, (device: FleetDevice) => Cell][] = [
  [msg`Serial`, (device) => device.device_serial],
  [msg`Model`, (device) => device.device_model],
  [msg`Batch`, (device) => device.batch_number],
  [msg`Manufacturer`, (device) => device.manufacturer],
  [msg`Active`, (device) => (device.is_active ? 'yes' : 'no')],
  [msg`State`, (device) => device.state],
  [msg`Last seen`, (device) => device.last_seen],
  [msg`Battery (%)`, (device) => device.battery],
  [msg`Signal (dBm)`, (device) => device.rssi],
  [msg`Firmware`, (device) => device.firmware],
  [msg`Device`, (device) => device.used_by_devices],
  [msg`Farm`, (device) => device.farm?.name],
  [msg`Owner`, (device) => device.owner?.name],
  [msg`Username`, (device) => device.owner?.username],
  [msg`Email`, (device) => device.owner?.email],
  [msg`Phone`, (device) => device.owner?.phone],
  [msg`Created`, (device) => device.created_at],
  [msg`Also listed as`, (device) => device.twins.join(' ')],
];

/** A spreadsheet would take these for numbers, and lose their first zeros or their last digits. */
const LOOKS_LIKE_A_NUMBER = /^(0\d+|\d{12,}|\d+e\d+)$/i;

function toField(value: Cell): string {
  if (typeof value !== 'string') return String(value ?? '');
  return LOOKS_LIKE_A_NUMBER.test(value) ? `'${value}` : textField(value);
}

export async function* fleetCsv(
  db: Database,
  units: readonly Unit[],
  clock: () => number,
  i18n: I18n,
): AsyncGenerator<string> {
  yield `\ufeff${COLUMNS.map(([heading]) => textField(i18n._(heading))).join()}\r\n`;
  const cells = COLUMNS.map(([, cell]) => cell);
  for (const some of inStatements(units)) {
    const devices = await describeUnits(db, some, clock());
    yield devices.map((one) => `${cells.map((cell) => toField(cell(one))).join()}\r\n`).join('');
  }
}
