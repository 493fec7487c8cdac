/* What people ask most must not slow down as the history grows. */
import { METRICS } from '../../src/domain/metrics/metrics';
import { DAY_MS } from '../../src/domain/time/durations';
import { airAt } from './support/air';
import { onConnections } from './support/connection';
import { historyOf, oursWith } from './support/data-sets';
import { type Figure, interleave, type Run, rounded, timed } from './support/figures';
import type { Ours } from './support/ours';

const ROUNDS = 15;
const CALLS_A_TURN = 5;

async function meanMs({ url, owner }: Ours, path: string) {
  const ms = await timed(() =>
    onConnections(url, 1, async ({ call }) => {
      for (let left = CALLS_A_TURN; left > 0; left -= 1) await call({ path, token: owner.token });
    }),
  );
  return ms / CALLS_A_TURN;
}

export async function measure(run: Run) {
  const month = await historyOf(run);
  const servers = [await oursWith(run, month), await oursWith(run, await historyOf(run, 3))];
  for (const server of servers) {
    await onConnections(server.url, month.houses, ({ call }, house) =>
      call(server.write(house, [airAt(house, Date.now())])),
    );
  }
  const day = servers[0].chart({
    house: 0,
    metrics: METRICS,
    from: month.to - DAY_MS,
    to: month.to,
  });
  const paths = {
    'The summary': '/api/dashboard/summary',
    'A 24-hour chart by the minute': day.path.replace('=hour', '=minute'),
    "The table's first page": '/api/readings?limit=10',
  };
  const figures: Figure[] = [];
  for (const [work, path] of Object.entries(paths)) {
    const [long, short] = await interleave(servers, ROUNDS, (server) => meanMs(server, path));
    figures.push({
      work: `${work} (30 days of history ÷ 3)`,
      measured: `${rounded(long)} ms; ${rounded(short)} ms`,
      ratio: long / short,
      atMost: 1.5,
    });
  }

  const [health, summary] = await interleave(
    ['/api/devices/health', paths['The summary']],
    3,
    (path) => meanMs(servers[0], path),
  );
  const measured = `${rounded(health)} ms; ${rounded(summary)} ms`;
  const work = `The health of ${month.houses} devices (÷ the summary)`;
  return [...figures, { work, measured, ratio: health / summary }];
}
