import { readMetricName } from '../../../domain/metrics/metric-names';
import { METRICS } from '../../../domain/metrics/metrics';
import type { LogChoices } from '../../../logs/columns/choices';
import { namesTime } from '../../../logs/columns/column-words';
import type { Flags } from './read-setting';
import { importSettings } from './settings';

export type ImportFlags = Flags & { map?: string[]; where?: string[]; sensor?: string };

function pairs(flag: string, form: string, texts: string[] = []): [string, string][] {
  const found = texts.map((text): [string, string] => {
    const [, name, value] = /^([^=]+)=(.*)$/s.exec(text) ?? [];
    if (name === undefined || value === undefined) {
      throw new Error(`${flag} must be ${form}, not ${JSON.stringify(text)}.`);
    }
    return [name.trim(), value.trim()];
  });
  const twice = found.find(([name], place) => found.findIndex(([other]) => other === name) < place);
  if (twice) throw new Error(`${flag} names ${twice[0]} twice.`);
  return found;
}

/** A metric may carry its unit, as `temperature_f` does, and an empty column leaves it out. */
export function importChoices(flags: ImportFlags): LogChoices {
  const choices: LogChoices = {
    ...importSettings(flags),
    where: Object.fromEntries(pairs('--where', 'COLUMN=VALUE', flags.where)),
  };
  for (const [name, column] of pairs('--map', 'METRIC=COLUMN', flags.map)) {
    const meaning = readMetricName(name);
    if (meaning) {
      choices.metrics = { ...choices.metrics, [meaning.metric]: column || null };
      choices.units = { ...choices.units, [meaning.metric]: meaning.unit };
    } else if (namesTime(name)) {
      choices.time = column;
    } else {
      throw new Error(
        `--map takes ${METRICS.join(', ')} or timestamp, not ${JSON.stringify(name)}.`,
      );
    }
  }
  return choices;
}
