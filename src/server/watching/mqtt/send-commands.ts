import type { CommandType } from '../../../domain/api/ingest';
import type { Context } from '../../platform/context';
import { claimCommand, waitingCommands } from '../../things/devices/commands';

interface Order {
  number: number;
  id: string;
  type: CommandType;
}

interface Publication {
  topic: string;
  payload: string;
}

type Form = (filter: string, order: Order) => Publication | null;

/** A restart starts the sensor's driver afresh, and unlike the driver's own reset keeps its calibration. */
const tasmota: Form = (filter) => {
  const base = /^((?:.*\/)?cmnd\/(?:.*\/)?)(?:[#+]|Restart)$/i.exec(filter)?.[1];
  return base ? { topic: `${base}Restart`, payload: '1' } : null;
};

const thingsBoard: Form = (filter, { number, type }) => {
  const base = /^(v1\/devices\/me\/rpc\/request\/)[#+]$/.exec(filter)?.[1];
  return base
    ? { topic: base + number, payload: JSON.stringify({ method: type, params: {} }) }
    : null;
};

/** By their exact names: a button that merely has "reset" in its name may wipe the device. */
const ESPHOME_BUTTONS: Record<CommandType, RegExp> = {
  restart: /\/button\/([^/]*[_-])?restart\/command$/,
  'reset-scd41': /\/button\/reset[_-]scd41\/command$/,
};

const esphome: Form = (topic, { type }) =>
  ESPHOME_BUTTONS[type].test(topic) ? { topic, payload: 'PRESS' } : null;

const ours: Form = (filter, { id, type }) => {
  const topic = filter.replace(/#$/, 'commands');
  return /(^|\/)commands$/.test(topic) ? { topic, payload: JSON.stringify({ id, type }) } : null;
};

/** The command as a device that listens on these topics expects it, or null if it hears none. */
export function wordCommand(filters: readonly string[], order: Order): Publication | null {
  for (const form of [tasmota, thingsBoard, esphome, ours]) {
    for (const filter of filters) {
      const worded = form(filter, order);
      if (worded) return { ...worded, topic: worded.topic.replaceAll('+', 'me') };
    }
  }
  return null;
}

/** Where a Tasmota device that reports on `tele/<topic>/SENSOR` listens. */
export function tasmotaCommandTopic(topic: string): string | null {
  const [, before = '', after] = /^([^+#]*\/)?tele\/([^+#]*\/|)(?:SENSOR|[#+])$/.exec(topic) ?? [];
  return after === undefined || before + after === '' ? null : `${before}cmnd/${after}Restart`;
}

/** A way to reach one device now. */
export interface Outlet {
  filters: readonly string[];
  /** At QoS 0 and not retained, so that no broker can deliver it a second time. */
  send(publication: Publication): void;
}

/** Each command is claimed before it is sent, so that of several servers only one sends it. */
export async function sendCommands(
  context: Context,
  outletsOf: (device: number) => Promise<Outlet[]>,
): Promise<void> {
  for (const order of await waitingCommands(context.db, context.clock())) {
    for (const outlet of await outletsOf(order.device)) {
      const publication = wordCommand(outlet.filters, order);
      if (!publication) continue;
      const isOurs = await context.commit((commit) => claimCommand(commit, order, context.clock()));
      if (isOurs) outlet.send(publication);
      break;
    }
  }
}

/** Our end of one broker. */
export interface Link {
  /** Catches up with the database, which another server may have changed. */
  check(): Promise<void>;
  outletsOf(device: number): Promise<Outlet[]>;
  close(): Promise<void>;
}
