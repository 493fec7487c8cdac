import { expect, type Route } from '@playwright/test';
import { workbook } from '../logs/read';
import { expectAccessible } from '../support/page-checks';
import { test } from './fixtures';

const LOG = `Barn logger
House;Date;Time;Temp;Gas1;Battery
A;01/03/2024;08:30;20,5;700;99
B;01/03/2024;08:30;41,5;900;99
B;01/03/2024;08:31;warm;1.312;99
B;yesterday;08:32;24;950;99
`;

test("a file dropped on a device's page is asked about, previewed, imported and reported", async ({
  signedInPage: page,
  server,
  farm,
}) => {
  await farm.put('/farm', { timezone: 'Africa/Cairo' });
  const house = await farm.addDevice();
  await page.setViewportSize({ width: 390, height: 780 });
  await page.goto(`${server.url}/devices/${house.deviceId}`);
  const panel = page.getByRole('region', { name: 'Import history' });
  const start = panel.getByRole('button', { name: 'Import', exact: true });
  const another = panel.getByRole('button', { name: 'Choose another file' });
  const choose = (name: string, content: string | Uint8Array) =>
    panel
      .getByLabel('File of readings')
      .setInputFiles({ name, mimeType: '', buffer: Buffer.from(content) });

  await choose('report.pdf', '%PDF-1.7');
  await expect(panel.getByRole('alert')).toHaveText('This is not a CSV, TSV or xlsx file.');
  await another.click();
  await expect(panel.getByRole('button', { name: 'Choose a file' })).toBeFocused();

  async function drop(...texts: string[]) {
    const dataTransfer = await page.evaluateHandle((all) => {
      const transfer = new DataTransfer();
      for (const [at, text] of all.entries()) transfer.items.add(new File([text], `${at}.csv`));
      return transfer;
    }, texts);
    await page.getByRole('heading', { level: 1 }).dispatchEvent('drop', { dataTransfer });
  }
  // A second drop takes the first one's place, and of two files the second waits.
  await drop('');
  await expect(panel.getByRole('alert')).toHaveText('The file is empty.');
  await drop(LOG, 'time,Temp 1,Temp 2\n2024-03-02 08:30,20,24');
  await expect(panel).toContainText('put the day or the month first?');
  await expect(panel.getByText('The file holds several devices')).toBeInViewport();
  await expect(start).toBeDisabled();
  await panel.getByLabel('House').selectOption('B');
  await panel.getByLabel('Order of the date').selectOption('Day first');
  await panel.getByLabel('CO2').selectOption('Gas1');
  await expect(panel.getByRole('row').nth(1)).toHaveText(/08:30.*41\.5\s°C.*900\sppm/);
  await expectAccessible(page);

  // Leaving is asked about while a batch is on its way, and staying lets it finish.
  const sending = new Promise<Route>((resolve) =>
    page.route('**/history?*', resolve, { times: 1 }),
  );
  await start.click();
  const batch = await sending;
  const questions: string[] = [];
  page.on('dialog', (dialog) => {
    questions.push(dialog.message());
    void dialog.dismiss();
  });
  await page.getByRole('link', { name: 'Sensors and plan' }).click();
  expect(questions).toEqual(['Leaving stops the import. Leave anyway?']);
  await batch.continue();
  await expect(panel).toContainText('Readings added: 2. Already there: 0.');
  await expect(panel.getByRole('definition')).toHaveText([
    'Battery',
    '1 line',
    'Lines: 1',
    'Lines: 5. The first has “warm”.',
    'Lines: 6. The first has “yesterday 08:32”.',
  ]);
  expect(await house.readings()).toMatchObject([
    { timestamp: '2024-03-01T06:30:00.000Z', temperature: 41.5, co2: 900 },
    { timestamp: '2024-03-01T06:31:00.000Z', co2: 1312 },
  ]);
  expect(await house.alerts()).toEqual([]);

  await panel.getByRole('button', { name: 'Next file' }).click();
  await expect(panel.getByRole('row').nth(1)).toHaveText(/20\.0\s°C.*24\.0\s°C/);
  await another.click();
  const rows = ['08:30', '08:35'].map((clock) => [`2024-03-01 ${clock}`, 800]);
  await choose('barn.xlsx', workbook({ Data: [['Time', 'CO2'], ...rows] }));
  await start.click();
  await expect(panel).toContainText('Readings added: 1. Already there: 1.');
  await expect(panel).toContainText('differ from the stored values, which were kept: 1.');

  await panel.getByRole('button', { name: /^Undo the import of .*0\.csv/ }).click();
  await page.getByRole('button', { name: 'Remove its readings' }).click();
  await expect(panel.getByText('Readings removed: 2.')).toBeInViewport();
  await start.click();
  await expect(panel).toContainText('Readings added: 1. Already there: 1.');
  await expect(panel.getByRole('listitem')).toHaveText([/barn\.xlsx.*2 readings/]);
  expect(await house.readings()).toMatchObject([{ co2: 800 }, { co2: 800 }]);
});
