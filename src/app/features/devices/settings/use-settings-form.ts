import { useLingui } from '@lingui/react/macro';
import { useState } from 'react';
import type { DeviceSettings } from '../../../../domain/api/settings';
import type { ApiError } from '../../../../store/http/api-error';
import { useFarmStore } from '../../../../ui/farm-context';
import { deviceSettingsPath } from '../../../base/paths';
import type { NumberFieldProps } from '../../../kit/fields/number-field';
import {
  applyEdits,
  DEFAULT_SETTINGS,
  type Edits,
  type NumberName,
  ruleOf,
} from './settings-draft';

export interface DeviceSettingsForm {
  /** While false, the form holds defaults. */
  isLoaded: boolean;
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
  const { settings, invalid, outOfOrder } = applyEdits({ ...DEFAULT_SETTINGS, ...saved }, edits);
  const edit = (change: Edits): void => setEdits((before) => ({ ...before, ...change }));

  return {
    isLoaded: answer !== undefined,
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
      await store.client.request(path, { method: 'PUT', body: settings });
      setSent({ over: answer, settings });
      // Whatever was typed while it saved is kept.
      setEdits((current) => (current === edits ? {} : current));
      setChecked(false);
    },
  };
}
