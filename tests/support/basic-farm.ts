import type { Json } from './api';

const bare = (rows: Json[]) => rows;
const under = (name: string) => (rows: Json[]) => ({ [name]: rows });

/** Between them: every wrapping of the two lists, and every name of a device's id and name. */
export const SHAPES = {
  bare: { devices: bare, readings: bare, idKey: 'id', nameKey: 'name' },
  data: { devices: under('data'), readings: under('data'), idKey: '_id', nameKey: 'device_name' },
  named: { devices: under('devices'), readings: under('readings'), idKey: 'uuid', nameKey: 'name' },
  nested: {
    devices: (devices: Json[]) => ({ data: { devices } }),
    readings: under('readings'),
    idKey: 'deviceId',
    nameKey: 'device_name',
  },
};

export type Shape = keyof typeof SHAPES;

export function basicReading(device_id: string, at: number, values: Json = {}) {
  const air = { temperature: '25.00', humidity: '55.00', co2: '600', ammonia: '5.00' };
  return { device_id, timestamp: new Date(at).toISOString(), ...air, ...values };
}

/** North is too hot now, with a failed CO2 sensor. South fell silent two hours ago. */
export function createBasicFarm() {
  const now = Date.now();
  const ago = (minutes: number) => now - minutes * 60_000;
  const created_at = '2025-03-01 08:00:00';
  const device = { is_active: 1, device_model: 'FC-4', location: null };
  const entry = { device_model: 'FC-4', manufacturer: 'Acme', is_active: 1, created_at };
  const alert = { device_id: 'north', device_name: 'North House', timestamp: created_at };
  const users: Json[] = [
    { id: 1, username: 'salma', email: 's@example.com', role: 'admin', approved: 1, created_at },
    { id: 2, username: 'omar', email: 'o@example.com', role: 'farmer', approved: 0, created_at },
  ];
  const devices: Json[] = [
    {
      ...{ ...device, id: 1, device_id: 'north', device_serial: 'SN-1', name: 'North House' },
      settings: { temperatureHigh: '32.00', co2High: '3000' },
    },
    // Its own id is the other's row number.
    { ...device, id: 2, device_id: '1', device_serial: 'SN-2', name: 'South House' },
  ];
  const readings: Json[] = [
    basicReading('north', now, { temperature: '33.50', co2: '-999' }),
    ...Array.from({ length: 249 }, (_, step) =>
      basicReading('north', ago(step + 1), { temperature: (24 + (step % 2)).toFixed(2) }),
    ),
    basicReading('north', ago(300), { temperature: '39.00', ammonia: -1 }),
    basicReading('1', ago(120), { temperature: '21.50', humidity: 'n/a' }),
  ];
  const health: Json = {
    north: {
      health_status: 'poor',
      last_health_score: '40',
      issues: [{ sensor: 'SCD41', status: 'NOT_DETECTED', severity: 'critical' }],
    },
  };
  const alerts: Json[] = [
    {
      ...{ ...alert, id: 1, alert_type: 'sensor_malfunction', severity: 'critical', is_read: 0 },
      ...{ message: 'SCD41 is not answering', issues: '["SCD41: NOT_DETECTED"]' },
    },
    { ...alert, id: 2, alert_type: 'co2_high', severity: 'warning', is_read: 0, message: 'High' },
  ];
  const catalogue: Json[] = [1, 2, 3].map((id) => ({
    ...{ ...entry, id, device_serial: `SN-${id}` },
    last_activity: id < 3 ? new Date(ago((id - 1) * 120)).toISOString() : null,
  }));
  return { password: 'secret-word', users, devices, readings, health, alerts, catalogue };
}
