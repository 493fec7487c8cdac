/*
 * Gives a store many farms as if they were one. Its summary has every farm's alarms and worst houses,
 * so the rules for staleness and urgency, and the slides, serve it unchanged.
 */
import type { Alert } from '../domain/api/alerts';
import type { Overview, OverviewFarm } from '../domain/api/overview';
import type { Summary } from '../domain/api/summary';
import { byMetric } from '../domain/metrics/metrics';
import type { ApiClient, RequestOptions } from './http/api-client';
import { toApiError, unreadableAnswer } from './http/api-error';
import { filledIn, SUMMARY_PATH } from './http/poll-loop';

const OVERVIEW_PATH = '/overview';

/** Worst first. Undefined in one farm's own summary. */
export function farmsIn(summary: Summary | undefined): OverviewFarm[] | undefined {
  return (summary as Partial<Overview> | undefined)?.farms;
}

const placeIn = (farm: OverviewFarm, house: string | null): string =>
  house ? `${farm.name} · ${house}` : farm.name;

function withFarmName(farm: OverviewFarm, alarm: Alert): Alert {
  const house_name = placeIn(farm, alarm.house_name);
  const isOneName = alarm.device_name === alarm.house_name;
  return { ...alarm, house_name, device_name: isOneName ? house_name : alarm.device_name };
}

function toSummary(overview: Overview): Summary & Pick<Overview, 'farms'> {
  const { version, now, server_problem, simulated, farms, wall } = overview;
  const timezone = wall?.timezone ?? Intl.DateTimeFormat().resolvedOptions().timeZone;
  return {
    version,
    now,
    server_problem,
    farms,
    farm: { id: '', name: wall?.name ?? '', timezone, simulated },
    display: wall?.display,
    houses: farms.flatMap((farm) =>
      farm.worst.houses.map((house) => ({ ...house, name: placeIn(farm, house.name) })),
    ),
    latest_readings: farms.flatMap(({ worst }) => worst.latest_readings),
    alarms: farms.flatMap((farm) => farm.alarms.map((alarm) => withFarmName(farm, alarm))),
    last_updated: null,
    recent_readings_24h: 0,
    averages: byMetric(() => null),
  };
}

export function createOverviewClient(plain: ApiClient): ApiClient {
  let last: Overview | undefined;

  async function fetchOverview(options: RequestOptions, base?: Overview): Promise<Summary> {
    const query = { ...options.query, have: base?.mark };
    const sent = await plain.request<Overview>(OVERVIEW_PATH, { ...options, query });
    const farms = filledIn(sent.farms, base?.farms ?? []);
    if (Array.isArray(farms) && farms.every((farm) => farm?.worst)) {
      last = { ...sent, farms };
      return toSummary(last);
    }
    // A farm that has just been gained may not have changed since the mark.
    if (base) return fetchOverview({ ...options, query: undefined });
    throw unreadableAnswer(200);
  }

  return {
    ...plain,
    request: <T>(path: string, options: RequestOptions = {}) =>
      path === SUMMARY_PATH
        ? (fetchOverview(options, last) as Promise<T>)
        : plain.request<T>(path, options),
  };
}

/** A screen is not told what it was paired as. It learns so when its first summary is refused. */
export function createScreenClient(plain: ApiClient): ApiClient {
  let chosen = plain;
  return {
    ...plain,
    request: <T>(path: string, options?: RequestOptions) =>
      chosen.request<T>(path, options).catch((cause) => {
        if (path !== SUMMARY_PATH || toApiError(cause).code !== 'wall_token') throw cause;
        chosen = createOverviewClient(plain);
        return chosen.request<T>(path, options);
      }),
  };
}
