import { useLingui } from '@lingui/react/macro';
import { useState } from 'react';
import type { DeviceSettings } from '../../../../domain/api/settings';
import { MAX_ALARM_DELAY_SECONDS } from '../../../../domain/codes/alarm-kinds';
import {
  DEFAULT_LIMITS,
  findLimitProblems,
  LIMIT_METRICS,
  LIMIT_NAMES,
  type LimitName,
} from '../../../../domain/metrics/limits';
import { type Metric, SENSOR_RANGES, UNITS } from '../../../../domain/metrics/metrics';
import { OFFLINE_AFTER_SECONDS } from '../../../../domain/time/intervals';
import type { ApiError } from '../../../../store/http/api-error';
import { useFarmStore } from '../../../../ui/farm-context';
import { deviceSettingsPath } from '../../../base/paths';
import {
  type NumberFieldProps,
  type NumberRule,
  readNumber,
} from '../../../kit/fields/number-field';
import { changedFields } from '../../../kit/forms/use-edits';

export const DEFAULT_SETTINGS: DeviceSettings = {
  ...DEFAULT_LIMITS,
  offlineAfterSeconds: null,
  alarmDelaySeconds: 0,
  notFitted: [],
};

const NUMBER_NAMES = [...LIMIT_NAMES, 'offlineAfterSeconds', 'alarmDelaySeconds'] as const;

type NumberName = (typeof NUMBER_NAMES)[number];

/** Only what the user has changed, so that the other fields go on following the server. */
export type Edits = Partial<Record<NumberName, string>> & { notFitted?: Metric[] };

interface Draft {
  settings: DeviceSettings;
  /** Fields that break their rule. */
  invalid: NumberName[];
  /** Low and warning limits that are not below their high one. */
  outOfOrder: NumberName[];
}

const SECONDS = { whole: true, thousands: true };

function ruleOf(name: NumberName): NumberRule {
  if (name === 'offlineAfterSeconds') return { ...OFFLINE_AFTER_SECONDS, ...SECONDS };
  if (name === 'alarmDelaySeconds') return { min: 0, max: MAX_ALARM_DELAY_SECONDS, ...SECONDS };
  const metric = LIMIT_METRICS[name];
  return { ...SENSOR_RANGES[metric], thousands: UNITS[metric] === 'ppm' };
}

export function limitNamesOf(metric: Metric): LimitName[] {
  return LIMIT_NAMES.filter((name) => LIMIT_METRICS[name] === metric);
}

export function applyEdits(saved: DeviceSettings, edits: Edits): Draft {
  const settings = { ...saved, notFitted: edits.notFitted ?? saved.notFitted };
  const invalid: NumberName[] = [];
  for (const name of NUMBER_NAMES) {
    const text = edits[name];
    if (text === undefined) continue;
    const value = readNumber(text, ruleOf(name));
    if (value !== null) settings[name] = value;
    else if (name === 'offlineAfterSeconds' && text.trim() === '') settings[name] = null;
    else invalid.push(name);
  }
  const outOfOrder = findLimitProblems(settings).flatMap((problem) =>
    'upper' in problem && !invalid.some((name) => name === problem.upper)
      ? NUMBER_NAMES.filter((name) => name === problem.field)
      : [],
  );
  return { settings, invalid, outOfOrder };
}

export interface DeviceSettingsForm {
  /** While false, the form holds defaults. */
  isLoaded: boolean;
  isEdited: boolean;
  loadError: ApiError | undefined;
  settings: DeviceSettings;
  field(name: NumberName): Omit<NumberFieldProps, 'label'>;
  edit(change: Edits): void;
  /** Shows what is wrong, and gives the first field at fault. */
  check(): NumberName | undefined;
  save(): Promise<void>;
}

export function useSettingsForm(deviceId: string): DeviceSettingsForm {
  const { t } = useLingui();
  const store = useFarmStore();
  const path = deviceSettingsPath(deviceId);
  const { data: answer, error } = store.resource<{ data: DeviceSettings }>(path).value;
  const [edits, setEdits] = useState<Edits>({});
  const [isChecked, setChecked] = useState(false);
  // What was just saved stands in for the server's last answer, until the next one.
  const [sent, setSent] = useState<{ over: unknown; settings: DeviceSettings }>();

  const saved = sent && sent.over === answer ? sent.settings : answer?.data;
  const stored = { ...DEFAULT_SETTINGS, ...saved };
  const { settings, invalid, outOfOrder } = applyEdits(stored, edits);
  const changes = changedFields(stored, settings);
  const edit = (change: Edits): void => setEdits((before) => ({ ...before, ...change }));

  return {
    isLoaded: answer !== undefined,
    isEdited: invalid.length > 0 || Object.keys(changes).length > 0,
    loadError: error,
    settings,
    edit,
    field: (name) => ({
      name,
      rule: ruleOf(name),
      value: edits[name] ?? String(settings[name] ?? ''),
      invalid: isChecked && invalid.includes(name),
      error: isChecked && outOfOrder.includes(name) && t`Must be below the high limit.`,
      onChange: (text) => edit({ [name]: text }),
    }),
    check() {
      setChecked(true);
      return invalid[0] ?? outOfOrder[0];
    },
    async save() {
      await store.client.request(path, { method: 'PUT', body: changes });
      setSent({ over: answer, settings });
      // Whatever was typed while it saved is kept.
      setEdits((current) => (current === edits ? {} : current));
      setChecked(false);
    },
  };
}
