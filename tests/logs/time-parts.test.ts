import { expect, it } from 'vitest';
import { read } from './read';

const UTC = { timeZone: 'UTC' };

it.each([
  ['Year,Month,Day,Hour,Minute,Second', '2026,3,1,18,5,7', '18:05:07'],
  ['YY,MM,DD,hh,mm', '26,03,01,18,05', '18:05:00'],
  ['day,month,year,time', '1,Mar,2026,18:05', '18:05:00'],
  ['السنة,الشهر,اليوم,الساعة,الدقيقة', '٢٠٢٦,٣,١,١٨,٥', '18:05:00'],
  ['Year,Month,Day', '2026,3,1', '00:00:00'],
  ['Data,Hora,Minuto', '2026-03-01,0,5', '00:05:00'],
  ['Date,Hour', '2026-03-01,18', '18:00:00'],
  ['Date,Time,AM/PM', '2026-03-01,6:05,PM', '18:05:00'],
  ['Time,AM/PM', '2026-03-01 6:05,PM', '18:05:00'],
])('reads the time from %s', async (names, cells, clock) => {
  expect(await read(`${names},Temp\n${cells},25`, UTC)).toEqual({
    readings: [{ time: `2026-03-01T${clock}.000Z`, temperature: 25 }],
    questions: [],
    problems: [],
    unused: [],
  });
});

it('prefers a whole time to the parts beside it', async () => {
  const content =
    'When,Year,Month,Day,Hour,Temp\n2026-03-01 18:05,2026,3,1,18,25\n2026-03-01 18:10,2026,3,1,18,25';
  expect((await read(content, UTC)).readings[0].time).toBe('2026-03-01T18:05:00.000Z');
});

it('prefers a clock to the hour beside it', async () => {
  const { readings } = await read('Date,Hour,Time,Temp\n2026-03-01,18,18:05,25', UTC);
  expect(readings[0].time).toBe('2026-03-01T18:05:00.000Z');
});

it('skips a day that is not on the calendar, and a row that lacks a part', async () => {
  const content = 'Year,Month,Day,Hour,Temp\n2026,2,28,6,25\n2026,2,30,6,25\n2026,3,,6,25';
  expect((await read(content, UTC)).problems).toEqual(['3 line not_a_time', '4 line no_time']);
});

it('asks rather than put several rows of a day on midnight', async () => {
  const { questions } = await read('Year,Month,Day,Temp\n2026,3,1,25\n2026,3,1,26', UTC);
  expect(questions).toMatchObject([{ code: 'time_column' }]);
});

it('takes the parts that a person names, at a fixed offset', async () => {
  const choices = { time: 'c+b+a+d+e', timeZone: '-03:00' };
  const { readings } = await read('a,b,c,d,e,Temp\n1,3,2026,18,5,25', choices);
  expect(readings).toEqual([{ time: '2026-03-01T21:05:00.000Z', temperature: 25 }]);
});
