/* Both peers keep their defaults, but for: loopback only, no reporting, no log of each request. */
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { METRICS } from '../../../src/domain/metrics/metrics';
import { HOUR_MS } from '../../../src/domain/time/durations';
import { freePort } from '../../support/built-server';
import { findProgram } from '../../support/programs';
import { houseId, type Sample } from './air';
import { launch } from './launch';
import { FOLDS, type Points, pointKey, type Store } from './store';

function writeLines(house: number, samples: Sample[]) {
  const lines = samples.map((sample) => {
    const fields = METRICS.map((metric) => `${metric}=${sample[metric]}`);
    return `air,device=${houseId(house)} ${fields} ${sample.timestamp}`;
  });
  return { path: '/write?db=farm&precision=ms', body: lines.join('\n') };
}

async function startInflux(program: string, folder: string): Promise<Omit<Store, 'name'>> {
  const address = `127.0.0.1:${await freePort()}`;
  const url = `http://${address}`;
  const env = {
    INFLUXDB_REPORTING_DISABLED: 'true',
    INFLUXDB_REPORTING_ENABLED: 'false',
    INFLUXDB_BIND_ADDRESS: `127.0.0.1:${await freePort()}`,
    INFLUXDB_HTTP_BIND_ADDRESS: address,
    INFLUXDB_HTTP_LOG_ENABLED: 'false',
    INFLUXDB_DATA_QUERY_LOG_ENABLED: 'false',
    INFLUXDB_MONITOR_STORE_ENABLED: 'false',
    INFLUXDB_META_DIR: join(folder, 'meta'),
    INFLUXDB_DATA_DIR: join(folder, 'data'),
    INFLUXDB_DATA_WAL_DIR: join(folder, 'wal'),
    // Hours by default. Sooner, it is measured as it would stand after a month's running.
    INFLUXDB_DATA_CACHE_SNAPSHOT_WRITE_COLD_DURATION: '10s',
    INFLUXDB_DATA_COMPACT_FULL_WRITE_COLD_DURATION: '15s',
  };
  const running = await launch(program, ['run', '-config', '/dev/null'], env, `${url}/ping`);
  const query = (q: string) => `/query?${new URLSearchParams({ db: 'farm', epoch: 'ms', q })}`;
  const ask = async (q: string) => (await fetch(url + query(q), { method: 'POST' })).json();
  await ask('create database farm');
  return {
    ...running,
    url,
    folder,
    write: writeLines,
    chart({ house, metrics, from, to }) {
      const columns = metrics.flatMap((metric) =>
        FOLDS.map((fold) => `${fold}(${metric}) as ${metric}_${fold}`),
      );
      const ofHouse = house === undefined ? '' : `and device = '${houseId(house)}'`;
      const where = `time >= ${from}ms and time < ${to}ms ${ofHouse}`;
      return { path: query(`select ${columns} from air where ${where} group by time(1h), device`) };
    },
    readChart(body) {
      const points: Points = new Map();
      for (const { tags, columns, values } of JSON.parse(body).results[0].series) {
        for (const [hour, ...cells] of values) {
          for (const [index, cell] of cells.entries()) {
            const [metric, fold] = columns[index + 1].split('_');
            points.set(pointKey(tags.device, hour, metric, fold), cell);
          }
        }
      }
      return points;
    },
    settle: () => sleep(40_000),
    async countSince(from) {
      const { results } = await ask(`select count(co2) from air where time >= ${from}ms`);
      return results[0].series[0].values[0][1];
    },
  };
}

async function startVictoria(program: string, folder: string): Promise<Omit<Store, 'name'>> {
  const address = `127.0.0.1:${await freePort()}`;
  const url = `http://${address}`;
  const args = [`-httpListenAddr=${address}`, `-storageDataPath=${folder}`, '-retentionPeriod=12'];
  const running = await launch(program, args, {}, `${url}/health`);
  const flush = () => fetch(`${url}/internal/force_flush`);
  return {
    ...running,
    url,
    folder,
    write: writeLines,
    chart({ house, metrics, from, to, mayCache }) {
      const ofHouse = house === undefined ? '' : `,device="${houseId(house)}"`;
      const query = new URLSearchParams({
        // One pass gives the minimum, mean and maximum of the hour that ends at each point.
        query: `rollup({__name__=~"air_(${metrics.join('|')})"${ofHouse}}[1h])`,
        start: String((from + HOUR_MS) / 1000),
        end: String(to / 1000),
        step: '1h',
        nocache: mayCache ? '0' : '1',
      });
      return { path: `/api/v1/query_range?${query}` };
    },
    readChart(body) {
      const points: Points = new Map();
      for (const { metric: labels, values } of JSON.parse(body).data.result) {
        const metric = labels.__name__.replace('air_', '');
        const fold = labels.rollup.replace('avg', 'mean');
        for (const [end, value] of values) {
          points.set(pointKey(labels.device, end * 1000 - HOUR_MS, metric, fold), Number(value));
        }
      }
      return points;
    },
    async settle() {
      await sleep(2000);
      await flush();
      await fetch(`${url}/internal/force_merge`);
      await sleep(10_000);
    },
    async countSince(from) {
      await sleep(2000);
      await flush();
      const lines = await fetch(`${url}/api/v1/export?match[]=air_co2&start=${from / 1000}`);
      const series = (await lines.text()).trim().split('\n');
      return series.reduce((sum, line) => sum + JSON.parse(line).timestamps.length, 0);
    },
  };
}

const PEERS = [
  { name: 'InfluxDB', command: 'influxd', debian: 'influxdb', start: startInflux },
  {
    name: 'VictoriaMetrics',
    command: 'victoria-metrics',
    debian: 'victoria-metrics',
    start: startVictoria,
  },
];

/** Those that are installed. */
export function findPeers() {
  return PEERS.flatMap(({ name, command, debian, start }) => {
    const program = findProgram(command, `Install it: apt-get install ${debian}`);
    if (!program) return [];
    return { name, start: async (folder: string) => ({ name, ...(await start(program, folder)) }) };
  });
}
