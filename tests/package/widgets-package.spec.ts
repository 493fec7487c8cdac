import { execFileSync } from 'node:child_process';
import {
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { expect } from '@playwright/test';
import vue from '@vitejs/plugin-vue';
import { build } from 'vite';
import { test as base } from '../e2e/fixtures';

const ROOT = resolve(import.meta.dirname, '../..');
const TEMPERATURE = 'farm-value [data-metric="temperature"]';

const project = mkdtempSync(join(tmpdir(), 'farm-partner-'));
const run = (program: string, args: string[]) =>
  execFileSync(program, args, { cwd: project, encoding: 'utf8' });
const write = (name: string, text: string) => writeFileSync(join(project, name), text);
const typeCheck = (...args: string[]) =>
  run(join(ROOT, 'node_modules/.bin/tsc'), ['--noEmit', '--strict', '--types', '', ...args]);

let installed: string[];

interface Fixtures {
  /** A provider's attributes, for a farm whose house `north` is too hot. */
  access: { server: string; token: string };
  /** Bundles a script of the project, and opens a page of the partner's with it. */
  open(script: string, body: string): Promise<void>;
}

const test = base.extend<Fixtures>({
  access: async ({ farm, server }, use) => {
    await (await farm.addDevice({ device_id: 'north' })).send({ temperature: 36.5 });
    await use({ server: server.url, token: (await farm.addToken({ kind: 'embed' })).token });
  },
  open: ({ page, partner }, use) =>
    use(async (script, body) => {
      const isCustomElement = (tag: string) => tag.startsWith('farm-');
      const { output } = await build({
        root: project,
        logLevel: 'error',
        plugins: [vue({ template: { compilerOptions: { isCustomElement } } })],
        // React's development build is the one that reports a mismatch on hydration.
        define: { 'process.env.NODE_ENV': '"development"' },
        build: { write: false, minify: false, rolldownOptions: { input: join(project, script) } },
      });
      for (const file of output) {
        partner.add(`/${file.fileName}`, file.code, { 'content-type': 'text/javascript' });
      }
      const tag = `<script type="module" src="/${output[0].fileName}"></script>`;
      await page.goto(partner.add('/page.html', `<!doctype html>${body}${tag}`));
    }),
});

test.beforeAll(async ({ sharedServer }) => {
  const answer = await fetch(`${(await sharedServer()).url}/widgets/farm-climate-widgets.tgz`);
  writeFileSync(join(project, 'widgets.tgz'), Buffer.from(await answer.arrayBuffer()));
  write('package.json', '{ "type": "module" }');
  run('npm', ['install', './widgets.tgz', '--offline', '--no-audit']);
  installed = readdirSync(join(project, 'node_modules')).filter((name) => name[0] !== '.');
  // The partner's own frameworks.
  mkdirSync(join(project, 'node_modules/@types'));
  for (const name of ['react', 'react-dom', 'vue', '@types/react', '@types/react-dom']) {
    symlinkSync(join(ROOT, 'node_modules', name), join(project, 'node_modules', name));
  }
});

test.afterAll(() => rmSync(project, { recursive: true }));

test('it installs nothing else, and works in a plain page with no bundler', async ({
  page,
  partner,
  access,
}) => {
  expect(installed).toEqual(['farm-climate-widgets']);
  const folder = join(project, 'node_modules/farm-climate-widgets');
  for (const name of readdirSync(folder, { recursive: true, encoding: 'utf8' })) {
    if (!name.endsWith('.js')) continue;
    const text = readFileSync(join(folder, name), 'utf8');
    partner.add(`/kit/${name}`, text, { 'content-type': 'text/javascript' });
  }
  const html = `<!doctype html><script type="module" src="/kit/farm-widgets.js"></script>
    <farm-provider server="${access.server}" token="${access.token}">
      <farm-value device-id="north"></farm-value><farm-chart></farm-chart></farm-provider>`;
  await page.goto(partner.add('/plain.html', html));
  await expect(page.locator(TEMPERATURE)).toContainText('36.5');
  await expect(page.locator('canvas').first()).toBeVisible();
});

test('the client runs in Node, with types that need no DOM, and lets the process end', ({
  access,
}) => {
  const source = `import { createFarmClient } from 'farm-climate-widgets/client';
    const stop = createFarmClient(${JSON.stringify(access)}).subscribe(({ summary }) => {
      if (summary?.houses[0].values.temperature?.status !== 'high') throw new Error('Not hot');
      stop();
    });`;
  write('client.ts', source);
  typeCheck('--lib', 'es2022', 'client.ts');
  write('client.js', source.replace('stop();', 'stop(); console.log(summary.houses[0].name);'));
  expect(run(process.execPath, ['client.js'])).toBe('north\n');
});

test('React renders it on a server, hydrates it, and hears its events', async ({
  page,
  access,
  open,
}) => {
  write(
    'portal.tsx',
    `import 'farm-climate-widgets';
    import { createFarmClient } from 'farm-climate-widgets/client';
    import { useState, useSyncExternalStore } from 'react';
    const access = ${JSON.stringify(access)};
    const farm = createFarmClient(access);
    export function Portal() {
      const { summary } = useSyncExternalStore(farm.subscribe, farm.getState, farm.getState);
      const [chosen, setChosen] = useState('');
      return (
        <farm-provider {...access}>
          <h1>{summary?.houses.length} {chosen}</h1>
          <farm-value deviceId="north" />
          <farm-alerts device-id="north" onfarm-alert-select={({ detail }) => setChosen(detail.alert.alert_type)} />
        </farm-provider>
      );
    }`,
  );
  const imports = (name: string, from: string) =>
    `import { ${name} } from '${from}'; import { Portal } from './portal';`;
  write(
    'render.tsx',
    `${imports('renderToString', 'react-dom/server')} console.log(renderToString(<Portal />));`,
  );
  write(
    'hydrate.tsx',
    `${imports('hydrateRoot', 'react-dom/client')} hydrateRoot(document.querySelector('main')!, <Portal />);`,
  );
  typeCheck('--jsx', 'react-jsx', 'hydrate.tsx');
  await build({ root: project, logLevel: 'error', build: { ssr: 'render.tsx' } });
  const html = run(process.execPath, ['dist/render.js']).trim();
  expect(html).toContain('<farm-value');

  await open('hydrate.tsx', `<main>${html}</main>`);
  await expect(page.locator(TEMPERATURE)).toContainText('36.5');
  await page.getByRole('button', { name: 'Temperature too high' }).click();
  await expect(page.locator('h1')).toHaveText('1 temperature_high');
});

test('Vue has its types, binds it, and hears its events', async ({ page, access, open }) => {
  write(
    'vue-types.ts',
    `import 'farm-climate-widgets';
    import type { GlobalComponents } from 'vue';
    type Props = InstanceType<GlobalComponents['farm-value']>['$props'];
    export const good: Props = { houseId: 'a', sensor: 'co2', onFarmError: (event) => event.detail.code };
    // @ts-expect-error
    export const bad: Props = { sensor: 'noise' };`,
  );
  typeCheck('--skipLibCheck', 'vue-types.ts');
  write(
    'portal.vue',
    `<script setup>
    import 'farm-climate-widgets';
    import { ref } from 'vue';
    const access = ${JSON.stringify(access)};
    const houses = ref([]);
    </script>
    <template>
      <farm-provider :server="access.server" :token="async () => access.token"
        @farm-summary="houses = $event.detail.summary.houses">
        <farm-value v-for="{ id } in houses" :key="id" :house-id="id" />
      </farm-provider>
    </template>`,
  );
  write(
    'mount.js',
    "import { createApp } from 'vue'; import Portal from './portal.vue'; createApp(Portal).mount('main');",
  );
  await open('mount.js', '<main></main>');
  await expect(page.locator(TEMPERATURE)).toContainText('36.5');
});
