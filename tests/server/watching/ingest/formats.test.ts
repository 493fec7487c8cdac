import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import {
  type Batch,
  decodeMessage,
  isChatter,
} from '../../../../src/server/watching/ingest/decode';
import {
  chirpStack,
  EUI,
  senderSamples,
  TASMOTA,
  thingsStack,
} from '../../../support/sender-samples';
import { mangledMessages } from './mangled-messages';

const NOW = Date.parse('2026-03-01T06:30:00Z');
const SECONDS = NOW / 1000;

function decode(body: unknown, topic?: string, mayBeOld?: boolean) {
  const text = typeof body === 'string' ? body : JSON.stringify(body);
  return decodeMessage({ text, topic, mayBeOld }, NOW);
}
/** Each reading by metric, of messages that have one sensor for each. */
const readingsOf = ({ readings: { times, series } }: Batch) =>
  times.map((at, row) => ({
    at,
    raw: Object.fromEntries(
      series
        .filter(({ rows }) => rows.includes(row))
        .map(({ metric, rows, values }) => [metric, values[rows.indexOf(row)]]),
    ),
  }));
const valuesOf = (body: unknown, topic?: string) => readingsOf(decode(body, topic))[0]?.raw;

describe('a message', () => {
  it.for(senderSamples(NOW))('is told by its shape: $format', ({ format, topic, body, values }) => {
    const { format: told, readings } = decode(body, topic);
    expect([told, readings.times.length]).toEqual([format, 1]);
    for (const [metric, value] of Object.entries(values)) {
      expect(readings.series).toContainEqual(expect.objectContaining({ metric, values: [value] }));
    }
  });

  it.for<[object, object]>([
    [
      { TEMP: '27.4', rh: 61, CO2: '900', NH3: 3 },
      { temperature: 27.4, humidity: 61, co2: 900, ammonia: 3 },
    ],
    [
      { TempC_SHT: 21, Hum_SHT: 50, carbonDioxide: 800 },
      { temperature: 21, humidity: 50, co2: 800 },
    ],
    [{ temp_f: 86 }, { temperature: 30 }],
    [{ temperature: 300.15, unit: 'K' }, { temperature: 27 }],
    [{ house_f_temperature: 25 }, { temperature: 25 }],
    [{ 'Light Intensity': 20 }, { light: 20 }],
    [{ co2_monitor_illuminance: 20 }, { light: 20 }],
    [{ TempF1: 86 }, { temperature: 30 }],
    [
      { water_total: 5, mainsOk: 'ON', staticPressure: 20 },
      { water: 5, mains: 1, static_pressure: 20 },
    ],
    [{ temp_interval: 60, cpu_temp: 55, temp_sensor: 'DS18B20', co2: 600 }, { co2: 600 }],
  ])('may use the usual names and units: %j', ([sent, values]) => {
    expect(valuesOf(sent)).toEqual(values);
  });

  it.for([
    ['{"co2":', 'malformed_json'],
    ['[]', 'empty'],
    [`${'['.repeat(33)}${']'.repeat(33)}`, 'too_deep'],
    [`{"co2":600,"note":"${'x'.repeat(2 ** 21)}"}`, 'too_large'],
    [`{${Array.from({ length: 1001 }, (_, index) => `"k${index}":1`)}}`, 'too_many_names'],
  ])('is refused with its cause (%#)', ([text, code]) => {
    expect(decode(text).problem?.code).toBe(code);
  });

  it('that may have waited needs a time of its own', () => {
    const untimed = [{ co2: 600 }, TASMOTA, '27', [{ n: 'co2', v: 600, t: -5 }]];
    for (const body of untimed) {
      expect(decode(body, 'barn/temp', true).problem).toEqual({ code: 'needs_time' });
    }
    expect(decode({ ts: 12, co2: 600 }, 'barn', true).problem).toEqual({ code: 'time_too_old' });
  });

  it.for([
    ['tele/barn/LWT', 'Online'],
    ['tele/barn/STATE', '{"Time":"2026-03-01T06:30:00","Wifi":{"RSSI":80}}'],
    ['stat/barn/RESULT', '{"TempRes":1}'],
    ['v1/devices/me/attributes', '{"temperature":20}'],
    ['homeassistant/sensor/barn/co2/config', '{"dev_cla":"carbon_dioxide"}'],
    ['zigbee2mqtt/north/set', '{"temperature":20}'],
    ['zigbee2mqtt/bridge/info', '{"temperature":20}'],
    ['barn/sensor/co2_monitor_uptime/state', '900'],
    ['barn/sensor/nh3_adc/state', '2'],
    ['barn/sensor/temp_probe_wifi_percent/state', '22'],
    ['barn/binary_sensor/temperature/state', 'ON'],
    ['barn/switch/generator/state', 'ON'],
    ['barn/status', 'online'],
    ['barn/sensor/wifi_signal/state', '-70'],
    ['barn/sensor/internal_temperature/state', '53'],
    ['barn/number/temperature/state', '30'],
    ['barn/sensor/temperature/state', ''],
  ])('on %s is only chatter', ([topic, text]) => {
    expect(isChatter(decode(text, topic))).toBe(true);
  });

  it('never makes a decoder throw, however it is mangled', () => {
    const outcomes = new Set<string>();
    const property = fc.property(mangledMessages(NOW), (message) => {
      const { format, readings, problem, clockOffsetMs } = decodeMessage(message, NOW);
      outcomes.add(`${format} ${problem === null}`);
      expect(problem === null).toBe(readings.times.length > 0);
      expect(Number.isFinite(clockOffsetMs)).toBe(true);
      for (const at of readings.times) expect(at === null || Number.isSafeInteger(at)).toBe(true);
      for (const value of readings.series.flatMap(({ values }) => values))
        expect(value ?? 0).toBeTypeOf('number');
    });
    // A mangled value costs SenML only that value, so chance seldom has it refused.
    const untimed = { topic: 'barn', text: '[{"n":"co2","v":600}]', mayBeOld: true };
    fc.assert(property, { seed: 7, numRuns: 3000, examples: [[untimed]] });
    // Each decoder was reached, and both took and refused.
    for (const { format } of senderSamples(NOW)) {
      expect([...outcomes]).toEqual(expect.arrayContaining([`${format} true`, `${format} false`]));
    }
  });
});

describe('Tasmota', () => {
  it('is timed by its arrival, and says what it left out', () => {
    const { readings, unused } = decode({ ...TASMOTA, Time: '2026-03-01T04:30:00' });
    expect(readings.times[0]).toBeNull();
    expect([...unused]).toEqual(expect.arrayContaining(['SCD40 eCO2', 'ESP32']));
  });

  it("converts Fahrenheit, so that an unplugged probe's value is still known", () => {
    const report = (Temperature: unknown) => ({
      Time: '',
      'DS18B20-1': { Id: '01', Temperature },
      TempUnit: 'F',
    });
    expect([86, -196.6, null].map((sent) => valuesOf(report(sent))?.temperature)).toEqual([
      30,
      -127,
      null,
    ]);
  });
});

describe('ESPHome', () => {
  it('gives a failed sensor as nan or None, and notes any other word', () => {
    const topic = 'barn/sensor/house_1_humidity/state';
    for (const text of ['nan', 'None']) expect(valuesOf(text, topic)).toEqual({ humidity: null });
    expect(decode('wet', topic)).toMatchObject({
      readings: { series: [{ values: [null] }] },
      notes: [{ code: 'not_a_number' }],
    });
  });
});

describe('SenML', () => {
  it('carries base fields forward, and makes one reading of each time', () => {
    const pack = [
      { bn: 'h1:', bt: SECONDS, bu: 'Cel', bv: 20, n: 'temperature', v: 7.4 },
      { n: 'temperature', t: -60, v: 7.1 },
      { bv: 0, n: 'co2', u: 'ppm', v: 1850 },
      { n: 'battery', u: 'V', v: 3.1 },
    ];
    expect(readingsOf(decode(pack))).toEqual([
      { at: NOW, raw: { temperature: 27.4, co2: 1850 } },
      { at: NOW - 60_000, raw: { temperature: 27.1 } },
    ]);
  });

  it('counts a small time from now, and reads a nameless record by its unit', () => {
    const pack = [{ bn: 'urn:dev:ow:10e2073a01080063', u: '%RH', v: 61, t: -30 }];
    expect(readingsOf(decode(pack))).toEqual([{ at: NOW - 30_000, raw: { humidity: 61 } }]);
  });

  it('takes % as a ratio, fails a sensor in a strange unit, and refuses an extension', () => {
    expect(valuesOf([{ n: 'humidity', u: '%', v: 0.61 }])).toEqual({ humidity: 61 });
    expect(decode([{ n: 'nh3', u: 'V', v: 2 }])).toMatchObject({
      readings: { series: [{ metric: 'ammonia', values: [null] }] },
      notes: [{ code: 'unknown_unit', detail: 'V' }],
    });
    expect(decode([{ n: 'co2', v: 600, ct_: '60' }]).problem?.code).toBe('unknown_extension');
  });
});

describe('a LoRaWAN uplink', () => {
  it("has Milesight's fault as a failed value, and its stored readings at their own times", () => {
    const history = [{ timestamp: SECONDS - 600, co2: 1700 }, { co2: 1800 }];
    const sent = { temperature: 24.6, nh3_sensor_status: 'device error', history };
    const batch = decode(chirpStack(sent, '2026-03-01T06:29:59.5+00:00'));
    expect({ ...batch, readings: readingsOf(batch) }).toMatchObject({
      eui: EUI,
      readings: [
        { at: NOW - 500, raw: { temperature: 24.6, ammonia: null } },
        { at: NOW - 600_000, raw: { co2: 1700 } },
      ],
      rejected: [{ index: 2, problem: { code: 'needs_time' } }],
    });
  });

  it('tells a missing payload formatter from an uplink with no reading', () => {
    expect(decode(thingsStack(undefined)).problem?.code).toBe('not_decoded');
    expect(decode(thingsStack({ battery: 92 })).problem?.code).toBe('no_reading');
  });
});
