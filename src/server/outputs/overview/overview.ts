import { hash } from 'node:crypto';
import type { Overview, OverviewFarm } from '../../../domain/api/overview';
import type { ServerProblem } from '../../../domain/codes/errors';
import { staleDevice, staleHouse } from '../../../domain/condition/farm-condition';
import { toIso } from '../../../domain/time/durations';
import { type Caller, userOf } from '../../people/access/caller';
import { selectGrants, strongest } from '../../people/access/grants';
import type { Context } from '../../platform/context';
import { prepared } from '../../platform/db/prepared';
import { toOrders } from '../displays/displays';
import { createMarks } from '../summary/marks';
import { createFarmParts, type FarmPart, type FarmState } from './farm-parts';

/** All that a caller's overview depends on. It costs a few queries, however many farms there are. */
interface Standpoint {
  version: number;
  farms: FarmState[];
  problem: ServerProblem | null;
  wall: Overview['wall'];
}

const farmsOfUser = prepared((db) =>
  selectGrants(db, 0)
    .innerJoin('farms', 'farms.id', 'farm_id')
    .select(['id', 'name', 'version', 'role', 'through'])
    .where('user_id', '=', 'user')
    .orderBy('id')
    .compile(),
);

const farmsOfOrganisation = prepared((db) =>
  db
    .selectFrom('organisation_farms')
    .innerJoin('farms', 'farms.id', 'farm_id')
    .select(['id', 'name', 'version'])
    .where('organisation_id', '=', 'organisation')
    .orderBy('id')
    .compile(),
);

const overdueFarms = prepared((db) =>
  db
    .selectFrom('house_states')
    .innerJoin('houses', 'houses.number', 'house')
    .select('farm_id')
    .where('due_at', '<=', 0)
    .compile(),
);

async function loadReach({ db, clock }: Context, caller: Caller) {
  if (caller.kind !== 'wall') {
    return { rows: strongest(await farmsOfUser(db, [clock(), userOf(caller).id]), 'id') };
  }
  const id = caller.wall.organisation_id;
  const organisations = db.selectFrom('organisations').select(['name', 'timezone']);
  const organisation = await organisations.where('id', '=', id).executeTakeFirst();
  const wall = organisation && { ...organisation, display: toOrders(caller.wall) };
  return { rows: await farmsOfOrganisation(db, [id]), wall };
}

/** Twelve hexadecimal digits are a whole number that JSON keeps exact. */
const VERSION_DIGITS = 12;

export async function loadStandpoint(context: Context, caller: Caller): Promise<Standpoint> {
  // In this order: a house that the watchdog moves between the two has then raised its farm's version.
  const late = await overdueFarms(context.db, [context.clock()]);
  const { rows, wall } = await loadReach(context, caller);
  const overdue = new Set(late.map(({ farm_id }) => farm_id));
  const problem = context.problem();
  const digest = hash('sha256', JSON.stringify([rows, wall, problem]));
  const farms = rows.map((row) => ({ ...row, isOverdue: overdue.has(row.id) }));
  return { version: Number.parseInt(digest.slice(0, VERSION_DIGITS), 16), farms, problem, wall };
}

/** For a server that cannot store or judge. An open critical alarm is still known. */
function unknownFarm(farm: OverviewFarm): OverviewFarm {
  const doubted = <Each extends Pick<OverviewFarm, 'status'>>(each: Each): Each =>
    each.status === 'critical' ? each : { ...each, status: 'unknown' };
  const { houses, latest_readings } = farm.worst;
  return {
    ...doubted(farm),
    houses: farm.houses.map(doubted),
    worst: { houses: houses.map(staleHouse), latest_readings: latest_readings.map(staleDevice) },
  };
}

interface Asked {
  /** A change has ended its wait. */
  hasNews: boolean;
  /** The `mark` of the overview that it has. */
  have?: string;
}

/** Gives the function that writes an `Overview` as JSON. */
export function createOverviewWriter(
  context: Context,
): (standpoint: Standpoint, asked: Asked) => Promise<string> {
  const marks = createMarks();
  const loadParts = createFarmParts(context, marks);

  return async ({ version, farms, problem, wall }, { hasNews, have }) => {
    const parts = await loadParts(farms, hasNews);
    const known = problem ? 0 : marks.newestIn(have);
    function write({ farm: { id, role }, number, text }: FarmPart): string {
      if (number <= known) return `"${id}"`;
      const shown = problem ? JSON.stringify(unknownFarm(JSON.parse(text))) : text;
      return role ? `{"role":"${role}",${shown.slice('{'.length)}` : shown;
    }
    const rest: Omit<Overview, 'farms'> = {
      version,
      now: toIso(context.clock()),
      server_problem: problem,
      simulated: context.simulated,
      mark: problem ? undefined : marks.of(parts),
      wall,
    };
    return `${JSON.stringify(rest).slice(0, -'}'.length)},"farms":[${parts.map(write).join()}]}`;
  };
}
