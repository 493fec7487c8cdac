/**
 * What the fleet is counted, filtered and searched by, in memory. A device's state lies in its
 * house's JSON, where SQL cannot count it, and a column for it would cost each reading a write.
 * So before each answer the census reads again the entries and the farms that have changed.
 */
import { sql } from 'kysely';
import type { Fleet, FleetFilter } from '../../../domain/api/fleet';
import { byName } from '../../../domain/text/name-order';
import { foldText } from '../../../domain/text/search-text';
import { MINUTE_MS } from '../../../domain/time/durations';
import type { Context } from '../../platform/context';
import { inStatements } from '../../platform/db/commit';
import { prepared } from '../../platform/db/prepared';
import type { Database } from '../../platform/db/tables';
import { createTurns } from '../../platform/runtime/turns';
import { type Claim, type Holder, loadHolders, loadHoldings } from './claims';
import { type CountedFarm, indexUnits, type Unit } from './unit-index';

interface Census extends Pick<Fleet, 'totals' | 'twins' | 'choices'> {
  /** Newest first. */
  find(filter: FleetFilter): readonly Unit[];
}

/** A new firmware or battery level changes no farm's version, and is noticed after this at most. */
const MAX_AGE_MS = 5 * MINUTE_MS;
const ENTRIES_A_STEP = 2000;
const FARMS_A_STEP = 50;
const MAX_CHOICES = 500;
const CLAIM_PARTS = ['state', 'firmware', 'battery'] as const;
const NO_TWINS: readonly string[] = [];

/** Versions only rise, so their sum moves whenever any farm does. */
const loadFarmsMark = prepared((db) =>
  db
    .selectFrom('farms')
    .select(sql<string>`count(*) || ' ' || coalesce(sum(version), 0)`.as('mark'))
    .compile(),
);

const loadRevision = prepared((db) => db.selectFrom('catalogue_revision').selectAll().compile());

const loadVersions = prepared((db) => db.selectFrom('farms').select(['id', 'version']).compile());

function holderWords({ farm, owner }: Holder): string {
  const texts = [farm.name, owner?.name, owner?.username, owner?.email, owner?.phone];
  return texts.map((text) => foldText(text ?? '')).join('\n');
}

function toChoices(values: Iterable<string | null>): string[] {
  const named = [...new Set(values)].flatMap((name) => (name ? { name } : []));
  return named
    .slice(0, MAX_CHOICES)
    .sort(byName)
    .map(({ name }) => name);
}

/** Gives how many keys have several active entries. */
function markTwins(units: readonly Unit[]): number {
  const groups = new Map<string, Unit[]>();
  for (const unit of units) {
    unit.twins = NO_TWINS;
    if (unit.isActive) groups.set(unit.key, [...(groups.get(unit.key) ?? []), unit]);
  }
  const shared = [...groups.values()].filter((group) => group.length > 1);
  for (const group of shared) {
    for (const unit of group)
      unit.twins = group.filter((other) => other !== unit).map(({ serial }) => serial);
  }
  return shared.length;
}

/** Gives the function that brings the census up to date. Its callers take turns. */
export function createCensus(context: Context): () => Promise<Census> {
  const { db, longReads, clock } = context;
  const unitsById = new Map<string, Unit>();
  const farms = new Map<string, CountedFarm>();
  const totals = { online: 0, offline: 0, waiting: 0, faulty: 0, unclaimed: 0 };
  const firmwares = new Map<string | null, number>();
  let index = indexUnits([]);
  let catalogue = { twins: 0, model: [] as string[], batch: [] as string[] };
  const known = { revision: -1, mark: '', oldestAt: 0, newestAt: 0 };
  const inTurn = createTurns();

  function count({ claim }: Unit, by: number): void {
    totals[claim?.state ?? 'unclaimed'] += by;
    const firmware = claim?.firmware ?? null;
    const left = (firmwares.get(firmware) ?? 0) + by;
    if (left > 0) firmwares.set(firmware, left);
    else firmwares.delete(firmware);
  }

  function setClaim(unit: Unit, claim: Claim | null, farm: CountedFarm | null): void {
    if (unit.farm === farm && CLAIM_PARTS.every((part) => unit.claim?.[part] === claim?.[part]))
      return;
    count(unit, -1);
    Object.assign(unit, { claim, farm });
    count(unit, 1);
    index.update(unit);
  }

  async function readEntries(): Promise<void> {
    const changed = longReads
      .selectFrom('catalogue')
      .select(['id', 'serial', 'serial_key', 'model', 'batch_number', 'is_active', 'created_at'])
      .where('revision', '>', known.revision)
      .orderBy('serial')
      .limit(ENTRIES_A_STEP);
    for (let after = '', hasMore = true; hasMore; ) {
      const rows = await changed.where('serial', '>', after).execute();
      for (const { id, serial, model, ...row } of rows) {
        const before = unitsById.get(id);
        const unit: Unit = {
          id,
          serial,
          key: row.serial_key,
          model,
          batch: row.batch_number,
          isActive: row.is_active === 1,
          createdAt: row.created_at,
          twins: NO_TWINS,
          claim: before?.claim ?? null,
          sign: before?.sign ?? null,
          farm: before?.farm ?? null,
        };
        unitsById.set(id, before ? Object.assign(before, unit) : unit);
        if (!before) count(unit, 1);
        after = serial;
      }
      hasMore = rows.length === ENTRIES_A_STEP;
    }
    const units = [...unitsById.values()].sort(
      (a, b) => b.createdAt - a.createdAt || (a.serial < b.serial ? -1 : 1),
    );
    catalogue = {
      twins: markTwins(units),
      model: toChoices(units.map(({ model }) => model)),
      batch: toChoices(units.map(({ batch }) => batch)),
    };
    index = indexUnits(units);
  }

  async function readFarms(
    reader: Database,
    versions: Map<string, number>,
    isOld: (readAt: number) => boolean,
  ): Promise<void> {
    const ids = [...versions.keys()];
    const now = clock();
    const recent = new Set(ids.filter((id) => !isOld(farms.get(id)?.readAt ?? 0)));
    const holdings = await loadHoldings(reader, ids, now, ({ farmId, entryId, sign }) => {
      const unit = unitsById.get(entryId);
      return recent.has(farmId) && unit?.sign === sign && unit.farm === farms.get(farmId);
    });
    const claimed = new Set(holdings.map(({ entryId }) => entryId));
    for (const [id, holder] of await loadHolders(db, ids)) {
      const before = farms.get(id);
      for (const unit of before?.units ?? []) {
        // One that has been sold may be counted in its new farm already.
        if (unit.farm === before && !claimed.has(unit.id)) setClaim(unit, null, null);
      }
      const read = {
        version: versions.get(id) ?? 0,
        readAt: before && recent.has(id) ? before.readAt : now,
        words: holderWords(holder),
        units: [],
      };
      farms.set(id, Object.assign(before ?? {}, read));
    }
    for (const { farmId, entryId, sign, claim } of holdings) {
      const [unit, farm] = [unitsById.get(entryId), farms.get(farmId)];
      if (!unit || !farm) continue;
      farm.units.push(unit);
      unit.sign = sign;
      if (claim) setClaim(unit, claim, farm);
    }
  }

  async function catchUp(): Promise<Census> {
    const now = clock();
    // A server that cannot store raises no versions, while its devices turn offline all the same.
    const isBlind = context.problem() !== null;
    const isOld = (readAt: number): boolean =>
      isBlind || now < readAt || now - readAt >= MAX_AGE_MS;
    const mark = (await loadFarmsMark(db, []))[0]?.mark;
    const hasMoved = mark !== known.mark || [known.oldestAt, known.newestAt].some(isOld);
    const versions = hasMoved ? await loadVersions(db, []) : [];
    // After the versions, so that every serial that they have claimed is known.
    const revision = (await loadRevision(db, []))[0]?.number ?? 0;
    if (revision !== known.revision) await readEntries();
    known.revision = revision;

    let oldestAt = now;
    const outdated = versions.filter(({ id, version }) => {
      const farm = farms.get(id);
      if (!farm || isOld(farm.readAt)) return true;
      oldestAt = Math.min(oldestAt, farm.readAt);
      return farm.version !== version;
    });
    // A single step need not wait its turn behind the server's other work.
    const reader = outdated.length > FARMS_A_STEP ? longReads : db;
    for (const some of inStatements(outdated, FARMS_A_STEP))
      await readFarms(reader, new Map(some.map(({ id, version }) => [id, version])), isOld);
    if (hasMoved) Object.assign(known, { mark, oldestAt, newestAt: now });

    const { twins, model, batch } = catalogue;
    const firmware = toChoices([...firmwares.keys()].reverse());
    const find = (filter: FleetFilter) => index.find(filter, farms.values());
    return { find, twins, totals: { ...totals }, choices: { model, batch, firmware } };
  }

  return () => inTurn('census', catchUp);
}
