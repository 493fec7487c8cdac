/* A basic server's lists, with their types made right and their missing fields filled in. */

import type { Alert, Alerts } from '../../domain/api/alerts';
import type { User } from '../../domain/api/auth';
import type { CatalogueEntry } from '../../domain/api/catalogue';
import type { DeviceHealth, SensorIssue } from '../../domain/api/health';
import type { Summary } from '../../domain/api/summary';
import { ALARM_KINDS, SEVERITIES } from '../../domain/codes/alarm-kinds';
import { HEALTH_STATUSES, healthStatus } from '../../domain/codes/health-score';
import { ISSUE_CODES } from '../../domain/metrics/faults';
import { DEFAULT_WINDOW_MS } from '../../domain/time/intervals';
import { toDevice } from './devices';
import {
  type Loose,
  listIn,
  oneOf,
  toFlag,
  toInstant,
  toNumber,
  toRecord,
  toText,
  toTime,
} from './loose';

const idOf = (row: Loose): string => toText(row.id, row._id, row.uuid) ?? '';

/** Formatting a missing date would throw, and so lose the whole list for one row. */
const dateOf = (value: unknown): string => toInstant(value) ?? new Date(0).toISOString();

export function toAlert(row: Loose): Alert {
  const timestamp = dateOf(row.timestamp ?? row.created_at);
  return {
    id: idOf(row),
    house_id: null,
    house_name: null,
    sensors: [],
    device_id: toText(row.device_id),
    device_name: toText(row.device_name, row.device_id),
    alert_type: oneOf(ALARM_KINDS, row.alert_type) ?? 'sensor_malfunction',
    severity: oneOf(SEVERITIES, row.severity) ?? 'warning',
    is_read: toFlag(row.is_read),
    timestamp,
    message: toText(row.message) ?? '',
    issues: typeof row.issues === 'string' ? row.issues : JSON.stringify(row.issues ?? []),
    error_details: toText(row.error_details),
    details: {},
    value: toNumber(row.value),
    threshold: toNumber(row.threshold),
    resolved_at: null,
    resolved_reason: null,
    acknowledged_at: null,
    acknowledged_by: null,
    acknowledged_note: null,
    sounded_at: timestamp,
    sounded_again: null,
  };
}

export function toAlerts(answer: Loose): Alerts {
  const alerts = listIn(answer, 'alerts').map(toAlert);
  const unread = alerts.filter((alert) => !alert.is_read).length;
  return { alerts, unread_count: toNumber(answer.unread_count) ?? unread };
}

function toIssue(value: unknown): SensorIssue {
  const { sensor, status, severity } = toRecord(value);
  return {
    sensor: toText(sensor) ?? '',
    status: oneOf(ISSUE_CODES, status) ?? 'FAIL',
    severity: oneOf(SEVERITIES, severity) ?? 'warning',
    current: true,
  };
}

export function toHealth(row: Loose, summary: Summary | undefined): DeviceHealth {
  const { id, device_id, name, location, last_reading } = toDevice(row);
  const latest = summary?.latest_readings.find((one) => one.device_id === device_id);
  const score = toNumber(row.latest_health_score ?? row.last_health_score);
  const status = row.health_status ?? healthStatus(score);
  return {
    id: latest?.id ?? id,
    device_id,
    name,
    location,
    last_reading,
    connection: latest?.connection ?? 'offline',
    health_status: oneOf(HEALTH_STATUSES, status) ?? 'unknown',
    latest_health_score: score,
    last_health_score: score,
    received_percent: null,
    unresolved_alerts: toNumber(row.unresolved_alerts) ?? 0,
    error_count: toNumber(row.error_count) ?? 0,
    needs_reset: toFlag(row.needs_reset),
    issues: Array.isArray(row.issues) ? row.issues.map(toIssue) : [],
    sensors: [],
  };
}

export function toUser(row: Loose): User {
  return {
    id: idOf(row),
    name: toText(row.name) ?? '',
    username: toText(row.username) ?? '',
    email: toText(row.email) ?? '',
    phone: toText(row.phone) ?? '',
    role: row.role === 'admin' ? 'admin' : 'user',
    approved: toFlag(row.approved),
    disabled: false,
    created_at: dateOf(row.created_at),
  };
}

export function toEntry(row: Loose, now: number): CatalogueEntry {
  const activeAt = toTime(row.last_activity);
  return {
    id: idOf(row),
    device_serial: toText(row.device_serial) ?? '',
    device_model: toText(row.device_model) ?? '',
    manufacturer: toText(row.manufacturer) ?? '',
    batch_number: toText(row.batch_number),
    manufacturing_date: toText(row.manufacturing_date),
    notes: toText(row.notes),
    is_active: toFlag(row.is_active),
    last_activity: toInstant(row.last_activity),
    online: activeAt === null ? null : now - activeAt < DEFAULT_WINDOW_MS,
    devices_count: toNumber(row.devices_count) ?? 0,
    used_by_devices: toText(row.used_by_devices),
    reserved_for: null,
    has_factory_key: false,
    created_at: dateOf(row.created_at),
  };
}
