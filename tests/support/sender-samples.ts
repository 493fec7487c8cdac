export const EUI = '24E124136B502217';

export const TASMOTA = {
  Time: '1970-01-01T00:00:12',
  SCD40: { CarbonDioxide: 850, eCO2: 862, Temperature: 27.4, Humidity: 61 },
  SHT3X: { Temperature: 27.1, Humidity: 62.3, DewPoint: 19.2 },
  ESP32: { Temperature: 53.3 },
  TempUnit: 'C',
};

export const thingsStack = (decoded_payload: unknown, received_at?: string, dev_eui = EUI) => ({
  end_device_ids: { device_id: 'barn', dev_eui },
  received_at,
  uplink_message: { f_port: 85, frm_payload: 'AXVk', decoded_payload },
});

export const chirpStack = (object: unknown, time?: string, devEui = EUI.toLowerCase()) => ({
  time,
  deviceInfo: { deviceName: 'barn', devEui },
  data: 'AXVk',
  object,
});

/** One message of each format, taken at `now`, and the values in it. */
export function senderSamples(now: number) {
  const iso = new Date(now).toISOString();
  const sample = (format: string, topic: string, body: unknown, values: object) => ({
    format,
    topic,
    body,
    values,
  });
  return [
    sample(
      'json',
      'barn/air',
      { Temp: '24.5', RH: 55, nh3: 4 },
      { temperature: 24.5, humidity: 55, ammonia: 4 },
    ),
    sample('tasmota', 'tele/barn/SENSOR', TASMOTA, { temperature: 27.1, humidity: 62.3, co2: 850 }),
    sample('esphome', 'barn/sensor/scd41_co2/state', '912', { co2: 912 }),
    sample(
      'thingsboard',
      'v1/devices/me/telemetry',
      { ts: now, values: { temperature: 26 } },
      { temperature: 26 },
    ),
    sample(
      'senml',
      'barn/senml',
      [
        { bn: 'h1:', bt: now / 1000, n: 'temperature', u: 'K', v: 298.15 },
        { n: 'co2', u: 'ppm', v: 700 },
      ],
      { temperature: 25, co2: 700 },
    ),
    sample(
      'things-stack',
      'v3/farm/devices/barn/up',
      thingsStack({ nh3: 4.25 }, iso.replace('Z', '123456Z')),
      { ammonia: 4.25 },
    ),
    sample(
      'chirpstack',
      'application/1/device/barn/event/up',
      chirpStack({ humidity: 63.5 }, iso),
      { humidity: 63.5 },
    ),
  ];
}
