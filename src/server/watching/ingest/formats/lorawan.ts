import { readEui } from '../../../../domain/devices/senders';
import {
  assertFewEnough,
  attempt,
  type Decoded,
  type Entry,
  type Fields,
  isFields,
  type SentValue,
} from './decoded';
import { readMetrics, readTime, toSent } from './fields';
import type { Names } from './names';
import { Unusable } from './problems';

interface Envelope {
  format: 'things-stack' | 'chirpstack';
  eui: unknown;
  time: unknown;
  /** The radio's bytes, and what the network's payload formatter made of them. */
  bytes: unknown;
  payload: unknown;
}

/** Milesight sends `nh3_sensor_status` in place of `nh3` when that sensor is at fault. */
const SENSOR_STATUS = '_sensor_status';

function openEnvelope(body: Fields): Envelope | null {
  const { end_device_ids: ids, deviceInfo } = body;
  if (isFields(ids)) {
    const uplink = isFields(body.uplink_message) ? body.uplink_message : {};
    const { frm_payload: bytes, decoded_payload: payload } = uplink;
    const time = body.received_at ?? uplink.received_at;
    return { format: 'things-stack', eui: ids.dev_eui, time, bytes, payload };
  }
  if (!isFields(deviceInfo)) return null;
  // Another integration's event has an `object` too.
  const payload = 'integrationName' in body ? undefined : body.object;
  const { time, data: bytes } = body;
  return { format: 'chirpstack', eui: deviceInfo.devEui, time, bytes, payload };
}

function readPayload(payload: Fields, names: Names): SentValue[] {
  const values = readMetrics(payload, names);
  for (const name of Object.keys(payload).filter((each) => each.endsWith(SENSOR_STATUS))) {
    const field = name.slice(0, -SENSOR_STATUS.length);
    const metric = names.meaningOf(field)?.metric;
    if (!metric || field in payload) continue;
    values.push(toSent(field, metric, null));
    names.unused.delete(name);
  }
  return values;
}

/** The reading of now is entry 0, and those that the sensor had stored follow it. */
function readEntries({ history, ...current }: Fields, time: unknown, names: Names): Entry[] {
  const stored: unknown[] = Array.isArray(history) ? history : [];
  assertFewEnough(stored.length + 1);
  const entries = [current, ...stored].map((fields, index): Entry => {
    return attempt(index, () => {
      if (!isFields(fields)) throw new Unusable('not_an_object');
      const values = readPayload(fields, names);
      return index === 0
        ? { values, ...readTime('time', time), timing: 'lone' as const }
        : { values, ...readTime('timestamp', fields.timestamp), timing: 'stored' as const };
    });
  });
  return entries.filter((entry) => 'problem' in entry || entry.values.length > 0);
}

/** The Things Stack's and ChirpStack's events. Joins, acknowledgements and the like hold no reading. */
export function decodeLorawan(body: unknown, names: Names): Decoded | null {
  const envelope = isFields(body) && openEnvelope(body);
  if (!envelope) return null;
  const { format, time, bytes, payload } = envelope;
  const eui = (typeof envelope.eui === 'string' && readEui(envelope.eui)) || undefined;
  const entries = isFields(payload) ? readEntries(payload, time, names) : [];
  if (entries.length > 0) return { format, eui, entries };
  const code = bytes && !isFields(payload) ? 'not_decoded' : 'no_reading';
  return { format, eui, entries, note: { code } };
}
