import { describe, expect, it } from 'vitest';
import { readMetricName, toOwnUnit } from '../../../src/domain/metrics/metric-names';

describe('a name', () => {
  it.each([
    ['temp', 'temperature', undefined],
    ['Temperature_Fahrenheit', 'temperature', 'F'],
    ['Temp, °F (LGR S/N: 1091, SEN S/N: 1091)', 'temperature', 'F'],
    ['Indoor Temperature(℃)', 'temperature', 'C'],
    ['Barn F temperature (°C)', 'temperature', 'C'],
    ['tempf', 'temperature', 'F'],
    ['Temperatur [K]', 'temperature', 'K'],
    ['درجة الحرارة (مئوية)', 'temperature', 'C'],
    ['sensor.co2_monitor_temperature', 'temperature', undefined],
    ['Temperature (CO2 sensor)', 'temperature', undefined],
    ['RH', 'humidity', '%'],
    ['relativeHumidity', 'humidity', undefined],
    ['الرطوبة النسبية', 'humidity', undefined],
    ['CO₂(ppm)', 'co2', 'ppm'],
    ['CarbonDioxide', 'co2', undefined],
    ['ثاني أكسيد الكربون', 'co2', undefined],
    ['NH3 [ppb]', 'ammonia', 'ppb'],
    ['AMÔNIA', 'ammonia', undefined],
    ['الأمونيا', 'ammonia', undefined],
  ])('%s is %s in %s', (name, metric, unit) => {
    expect(readMetricName(name)).toMatchObject({ metric, unit });
  });

  it.each([
    'Dew Point(°C)',
    'Temperature setpoint',
    'temp_max',
    'Outdoor Humidity(%)',
    'Absolute Humidity(g/m^3)',
    'NH3 (mg/m³)',
    'eCO2',
    'nh3_sensor_status',
    'TempUnit',
    'attempts',
    'درجة الحرارة العظمى',
  ])('%s is no metric of ours', (name) => {
    expect(readMetricName(name)).toBeNull();
  });
});

it.each([
  ['temperature', 77, 'F', 25],
  ['temperature', -196.6, 'F', -127],
  ['temperature', -999, 'F', -999],
  ['temperature', 300.15, 'K', 27],
  ['temperature', 25.10414, 'C', 25.10414],
  ['humidity', 61, '%', 61],
  ['co2', 0.15, '%', 1500],
  ['ammonia', 4250, 'ppb', 4.25],
] as const)('%s of %d %s is %d in our unit', (metric, value, unit, expected) => {
  expect(toOwnUnit(metric, value, unit)).toBe(expected);
});
