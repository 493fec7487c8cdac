// @vitest-environment happy-dom
import { setupI18n } from '@lingui/core';
import { flushSync } from 'react-dom';
import { createRoot } from 'react-dom/client';
import { expect, test } from 'vitest';
import { DEFAULT_LIMITS } from '../../../src/domain/metrics/limits';
import { loadAppMessages } from '../../../src/i18n/app-messages';
import { FarmRoot } from '../../../src/ui/farm-root';
import { ValueCell } from '../../../src/widgets/data-table/readings-table';

const i18n = setupI18n({ locale: 'en', messages: { en: await loadAppMessages('en') } });

function cellOf(metric, value, faults = {}, sensors = []) {
  const host = document.createElement('div');
  flushSync(() =>
    createRoot(host).render(
      <FarmRoot store={null} i18n={i18n} theme="light">
        <table>
          <tbody>
            <tr>
              <ValueCell
                metric={metric}
                row={{ [metric]: value, faults, sensors, settings: DEFAULT_LIMITS }}
              />
            </tr>
          </tbody>
        </table>
      </FarmRoot>,
    ),
  );
  const { textContent, title } = host.querySelector('td');
  return [textContent, title];
}

test.each([
  ['temperature', 30, '30.0 °C', 'Optimal'],
  ['temperature', 30.01, '30.01 °C', 'Warning: Too High'],
  ['humidity', 38.9, '38.9 %', 'Critical: Too Low'],
  ['co2', 1500, '1,500 ppm', 'Warning'],
  ['ammonia', 25.1, '25.1 ppm', 'Critical'],
  ['co2', null, 'Sensor Failed', 'Sensor not working or disconnected'],
  ['co2', 'high', 'Invalid', 'Invalid sensor reading'],
])('%s of %s reads "%s", with the tooltip "%s"', (metric, value, ...shown) => {
  expect(cellOf(metric, value)).toEqual(shown);
});

test('a suspect value inside its limits is not called optimal', () => {
  expect(cellOf('co2', 200, { co2: 'SUSPICIOUS' })).toEqual(['200 ppm', 'Check Sensor']);
});

test.each([
  [[24, 25, 26], '25.0 °C24.0 – 26.0', 'Optimal'],
  [[21, 21, 33], '33.0 °C21.0 – 33.0', 'Critical: Too High'],
  [[24, null, 26], '25.0 °C24.0 – 26.0', 'Check Sensor'],
])('probes at %j, whose mean is fine, read "%s" and "%s"', (values, ...shown) => {
  const sensors = values.map((value, id) => ({ id, metric: 'temperature', use: 'alarm', value }));
  expect(cellOf('temperature', 25, {}, sensors)).toEqual(shown);
});
