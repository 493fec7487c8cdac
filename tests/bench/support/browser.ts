import { setTimeout as sleep } from 'node:timers/promises';
import { type CDPSession, chromium, type Page } from '@playwright/test';
import { CHROMIUM_FLAGS, findChromium } from '../../support/chromium';
import { type Figure, type Run, rounded } from './figures';

/** Longer than the store keeps a request that nothing watches. */
const SETTLE_MS = 2500;

export async function openPage(run: Run, width: number, height: number, flags: string[] = []) {
  const executablePath = findChromium();
  if (!executablePath) throw new Error('This benchmark needs Chromium.');
  const browser = await chromium.launch({ executablePath, args: [...CHROMIUM_FLAGS, ...flags] });
  run.defer(() => browser.close());
  return browser.newPage({ viewport: { width, height } });
}

/** V8 keeps in the heap what it compiles as functions grow hot, which would pass for a leak. */
export function openSoakPage(run: Run, width: number, height: number) {
  return openPage(run, width, height, run.args.includes('--jit') ? [] : ['--js-flags=--jitless']);
}

export type PageMemory = Record<string, number>;

/** A heap snapshot's bytes, by the type of node. */
async function bytesByType(session: CDPSession) {
  const chunks: string[] = [];
  session.on('HeapProfiler.addHeapSnapshotChunk', ({ chunk }) => chunks.push(chunk));
  await session.send('HeapProfiler.takeHeapSnapshot');
  const { snapshot, nodes } = JSON.parse(chunks.join(''));
  const { node_fields: fields, node_types: types } = snapshot.meta;
  const [typeAt, sizeAt] = [fields.indexOf('type'), fields.indexOf('self_size')];
  const bytes: Record<string, number> = {};
  for (let node = 0; node < nodes.length; node += fields.length) {
    const type = types[typeAt][nodes[node + typeAt]];
    bytes[type] = (bytes[type] ?? 0) + nodes[node + sizeAt];
  }
  return bytes;
}

/** After the garbage is collected. */
export async function memoryOf(page: Page): Promise<PageMemory> {
  await sleep(SETTLE_MS);
  const session = await page.context().newCDPSession(page);
  await session.send('Performance.enable');
  for (let pass = 0; pass < 3; pass += 1) await session.send('HeapProfiler.collectGarbage');
  const { metrics } = await session.send('Performance.getMetrics');
  const { code, native: _outsideTheHeap, ...data } = await bytesByType(session);
  await session.detach();
  return {
    ...Object.fromEntries(metrics.map(({ name, value }) => [name, value])),
    code,
    data: Object.values(data).reduce((sum, bytes) => sum + bytes),
  };
}

/** Counts may grow a little, as a clock's digits come and go. */
const GROWTH_BOUNDS = [
  ['JSHeapUsedSize', 'whole heap, bytes', 1.1],
  ['code', 'compiled code, bytes', undefined],
  ['data', 'heap without code, bytes', 1.1],
  ['Nodes', 'nodes', 1.02],
  ['JSEventListeners', 'listeners', 1.02],
] as const;

export function growth(work: string, first: PageMemory, last: PageMemory): Figure[] {
  return GROWTH_BOUNDS.map(([key, name, atMost]) => ({
    work: `${work}: ${name}`,
    measured: `${rounded(last[key])}; ${rounded(first[key])}`,
    ratio: last[key] / first[key],
    atMost,
  }));
}
