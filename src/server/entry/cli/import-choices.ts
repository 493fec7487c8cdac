import { readMetricName } from '../../../domain/metrics/metric-names';
import { METRICS } from '../../../domain/metrics/metrics';
import type { LogChoices } from '../../../logs/columns/choices';
import { namesTime } from '../../../logs/columns/column-words';
import type { Flags } from './read-setting';
import { importSettings } from './settings';

export type ImportFlags = Flags & { map?: string[]; where?: string[]; sensor?: string };

function pairs(flag: string, form: string, texts: string[] = []): [string, string][] {
  return texts.map((text) => {
    const [, name, value] = /^([^=]+)=(.*)$/s.exec(text) ?? [];
    if (name === undefined || value === undefined) {
      throw new Error(`${flag} must be ${form}, not ${JSON.stringify(text)}.`);
    }
    return [name.trim(), value.trim()];
  });
}

/**
 * A metric may carry its unit, as `temperature_f` does. An empty column leaves it out, and several
 * are its probes.
 */
export function importChoices(flags: ImportFlags): LogChoices {
  const filters = pairs('--where', 'COLUMN=VALUE', flags.where);
  const where = Object.fromEntries(filters);
  const twice = filters.find(([column, value]) => where[column] !== value);
  if (twice) throw new Error(`--where names ${twice[0]} twice.`);
  const choices: LogChoices = { ...importSettings(flags), where, sensor: flags.sensor };
  for (const [name, column] of pairs('--map', 'METRIC=COLUMN', flags.map)) {
    const meaning = readMetricName(name);
    if (meaning) {
      const { metric, unit } = meaning;
      const earlier = choices.metrics?.[metric];
      if (earlier !== undefined && (!earlier || !column || choices.units?.[metric] !== unit)) {
        throw new Error(`--map names ${metric} twice, in two ways.`);
      }
      const columns = column ? [earlier ?? [], column].flat() : null;
      choices.metrics = { ...choices.metrics, [metric]: columns };
      choices.units = { ...choices.units, [metric]: unit };
    } else if (namesTime(name)) {
      if (choices.time !== undefined) throw new Error(`--map names ${name} twice.`);
      choices.time = column;
    } else {
      throw new Error(
        `--map takes ${METRICS.join(', ')} or timestamp, not ${JSON.stringify(name)}.`,
      );
    }
  }
  return choices;
}
