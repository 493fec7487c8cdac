import { expect, it } from 'vitest';
import { readDraft, toDraft } from '../../../../src/app/features/flocks/flock-draft';

const blank = toDraft('2026-03-01', ['house-1']);
const rowsOf = (...rows: [string, string][]) =>
  rows.map(([day, target], key) => ({ key, day, target }));

it('reads a curve typed in any digits and any order, and a blank rise as no alarm', () => {
  const { body } = readDraft({
    ...blank,
    preset: 'custom',
    rows: rowsOf(['١٤', '٢٦٫٥'], ['0', '32,5']),
    alarms: { ...blank.alarms, co2High: '2,500', riseDegrees: ' ' },
  });
  expect(body).toMatchObject({
    curve: [
      { day: 0, target: 32.5 },
      { day: 14, target: 26.5 },
    ],
    alarms: { co2High: 2500, riseDegrees: null, hotWeatherOffset: null },
  });
});

it.each([
  [{ rows: rowsOf(['0', '30'], ['7', '']) }, ['target-1']],
  [{ rows: rowsOf(['0', '30'], ['7', '28'], ['7', '27']) }, ['day-2']],
  [{ rows: rowsOf(['1', '30']) }, ['day-0']],
  [{ alarms: { ...blank.alarms, below: '', ammoniaWarning: '20' } }, ['below', 'ammoniaWarning']],
  [{ houses: [], placedOn: '' }, ['houses', 'days']],
  [{ placedOn: '2016-03-01' }, ['days']],
  [{ ownDays: { 'house-1': { placedOn: '2026-02-10', endedOn: '2026-02-09' } } }, ['days']],
])('names the fields at fault, and gives nothing to send: %j', (change, faults) => {
  expect(readDraft({ ...blank, ...change })).toMatchObject({ faults, body: null });
});
