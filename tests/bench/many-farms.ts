/* How soon an alarm is on the list and the office wall of 200 farms, against the same screens of its own farm. */
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { addOrganisation } from '../support/organisation';
import { alarmDelay } from './support/alarm-delays';
import { openPage } from './support/browser';
import { type Figure, median, percentile, type Run, scaled } from './support/figures';
import { keepReporting, reportOnce } from './support/fleet';
import { addFarm, startOurs } from './support/ours';

const HOUSES = 10;

export async function measure(run: Run): Promise<Figure[]> {
  const folder = await mkdtemp(join(tmpdir(), 'farm-bench-'));
  run.defer(() => rm(folder, { recursive: true, force: true }));
  const { api, url, stop } = await startOurs(folder, 1);
  run.defer(stop);

  const organisation = await addOrganisation(api);
  const farms: Awaited<ReturnType<typeof addFarm>>[] = [];
  while (farms.length < scaled(200, run, 7)) {
    const added = await addFarm(api, HOUSES);
    await added.farm.put('/farm', { name: `Farm ${farms.length + 1}` });
    await organisation.take(added.farm);
    farms.push(added);
  }
  // Each round has a farm of its own, since a house's third alarm would be unsteady, and stay open.
  const tried = farms.slice(0, scaled(6, run, 2));
  for (const { farm } of tried) {
    for (const { id } of (await farm.get('/devices')).devices) {
      await farm.put(`/devices/${id}/settings`, { offlineAfterSeconds: 7200 });
    }
  }
  const keysOf = (some: typeof tried) => some.flatMap(({ keys }) => keys);
  await reportOnce(url, keysOf(farms), Date.now());
  run.defer(keepReporting(url, keysOf(farms.slice(tried.length))).stop);

  const page = await openPage(run, 1920, 1080);
  const onWall = { path: '/kiosk/', selector: undefined, ready: '.tile, .farm-chips' };
  const onDashboard = { path: '/', selector: '.alarm-banner', ready: '[data-metric]' };
  const onList = { path: '/farms', selector: '.farm-row[data-tone=high]', ready: '.farm-row' };
  const office = await organisation.addWall();
  const [wall, officeWall, dashboard, list]: number[][] = [[], [], [], []];

  // In turns, so that a slow spell of the machine falls on all alike.
  for (const { farm, keys } of tried) {
    const unused = [...keys, ...keys];
    const screens = [
      { ...onWall, token: (await farm.addToken()).token, delays: wall },
      { ...onWall, token: office.token, delays: officeWall },
      { ...onDashboard, token: farm.token, delays: dashboard },
      { ...onList, token: organisation.manager.token, delays: list },
    ];
    const each = unused.length / screens.length;
    for (const { path, token, ready, selector, delays } of screens) {
      await page.goto(`${url}/icon.svg`);
      await page.evaluate((value) => localStorage.setItem('token', value), token);
      await page.goto(url + path + (path === onWall.path ? `#token=${token}` : ''));
      await page.locator(ready).first().waitFor();
      await sleep(1000);
      for (const key of unused.splice(0, each)) {
        delays.push(await alarmDelay(page, url, key, selector));
      }
    }
  }

  const figureOf = (work: string, many: number[], one: number[]): Figure => ({
    work: `Reading to alarm painted on ${work}, with ${farms.length} farms of ${HOUSES} houses: median (95th percentile)`,
    measured: [many, one]
      .map((each) => `${median(each)} ms (${percentile(each, 0.95)})`)
      .join('; '),
    ratio: median(many) / median(one),
    atMost: 2,
  });
  return [
    figureOf("the office wall ÷ its farm's wall", officeWall, wall),
    figureOf("All my farms ÷ its farm's dashboard", list, dashboard),
  ];
}
