import { useLingui } from '@lingui/react/macro';
import { type ReactElement, useRef, useState } from 'react';
import { flushSync } from 'react-dom';
import type { Flock } from '../../../domain/api/flocks';
import { GUIDE_CURVES, GUIDE_SOURCES, PRESETS, type Preset } from '../../../domain/flocks/presets';
import { MAX_DAYS_AHEAD } from '../../../domain/flocks/stays';
import { UNITS } from '../../../domain/metrics/metrics';
import { DAY_MS, toIso } from '../../../domain/time/durations';
import { farmDateOf } from '../../../domain/time/wall-clock';
import { deviceName } from '../../../i18n/device-name';
import { Checkbox } from '../../../ui/checkbox';
import { useFarmStore } from '../../../ui/farm-context';
import { Select } from '../../../ui/select';
import { TextField } from '../../../ui/text-field';
import { ActionError } from '../../kit/actions/failure-notice';
import { useAction, useAnnounce } from '../../kit/actions/use-action';
import { Dialog } from '../../kit/dialogs/dialog';
import { NumberField, readNumber } from '../../kit/fields/number-field';
import { Form, FormRow } from '../../kit/forms/form';
import { SaveActions } from '../../kit/forms/settings-form';
import { CurvePicture } from './curve-picture';
import { CurveTable } from './curve-table';
import {
  type AlarmName,
  alarmRule,
  type FlockDraft,
  readDraft,
  rowsOf,
  toDraft,
} from './flock-draft';
import { PRESET_NAMES, PRESET_NOTES } from './preset-text';
import '../../kit/fields/house-picker.css';
import './flock-dialog.css';

interface AlarmFieldsProps {
  alarms: FlockDraft['alarms'];
  faults: readonly string[];
  onChange: (alarms: FlockDraft['alarms']) => void;
}

function AlarmFields({ alarms, faults, onChange }: AlarmFieldsProps): ReactElement {
  const { t } = useLingui();
  const field = (name: AlarmName, label: string, unit: string, hint?: string): ReactElement => {
    const rule = alarmRule(name);
    const isAtFault = faults.includes(name);
    return (
      <NumberField
        {...{ name, label, unit, hint, rule }}
        value={alarms[name]}
        invalid={isAtFault && readNumber(alarms[name], rule) === null}
        error={isAtFault && t`The warning must be below the high limit.`}
        onChange={(text) => onChange({ ...alarms, [name]: text })}
      />
    );
  };
  return (
    <>
      <FormRow>
        {field('below', t`Alarm below the target by`, UNITS.temperature)}
        {field('above', t`Alarm above the target by`, UNITS.temperature)}
        {field(
          'alarmDelaySeconds',
          t`Alarm delay`,
          t`seconds`,
          t`A value far past its limit skips it.`,
        )}
      </FormRow>
      <FormRow>
        {field('co2High', t`CO2 High`, UNITS.co2)}
        {field('ammoniaWarning', t`Ammonia Warning`, UNITS.ammonia)}
        {field('ammoniaHigh', t`Ammonia High`, UNITS.ammonia)}
      </FormRow>
      <FormRow>
        {field(
          'riseDegrees',
          t`Alarm on a fast rise of`,
          UNITS.temperature,
          t`Leave it blank for no such alarm.`,
        )}
        {field('riseMinutes', t`Within`, t`minutes`)}
      </FormRow>
    </>
  );
}

interface FlockHousesProps {
  /** The flock that is being edited. */
  flockId?: string;
  value: string[];
  invalid: boolean;
  onChange: (devices: string[]) => void;
}

/** Says which houses hold another flock, since this one would take over from it. */
function FlockHouses({ flockId, value, invalid, onChange }: FlockHousesProps): ReactElement {
  const { t, i18n } = useLingui();
  const houses = useFarmStore().summary.value.data?.latest_readings ?? [];
  return (
    <fieldset className="house-picker" aria-invalid={invalid || undefined} tabIndex={-1}>
      <legend className="field-label">{t`Houses`}</legend>
      <div className="flock-houses">
        {houses.map((house) => {
          const { device_id, flock } = house;
          const isChosen = value.includes(device_id);
          const others = value.filter((id) => id !== device_id);
          const taken = isChosen ? t`Replaces the flock that is there now.` : t`Has a flock.`;
          return (
            <Checkbox
              key={house.id}
              label={<bdi>{deviceName(i18n, house)}</bdi>}
              hint={flock && flock.id !== flockId && taken}
              checked={isChosen}
              onChange={(isOn) => onChange(isOn ? [...others, device_id] : others)}
            />
          );
        })}
      </div>
      {invalid && <p className="field-note field-error">{t`Choose at least one house.`}</p>}
    </fieldset>
  );
}

interface FlockDialogProps {
  /** The flock to edit. Without one, a flock is placed. */
  flock?: Flock;
  /** The houses that a new flock starts with. */
  devices?: string[];
  onClose: () => void;
}

function PresetNote({ preset }: { preset: Preset }): ReactElement {
  const { t, i18n } = useLingui();
  return (
    <p className="field-note">
      {i18n._(PRESET_NOTES[preset])}
      {preset !== 'custom' && (
        <span className="flock-source">
          {t`Source:`}{' '}
          <cite lang="en" dir="ltr">
            {GUIDE_SOURCES[preset]}
          </cite>
        </span>
      )}
    </p>
  );
}

export function FlockDialog({ flock, devices = [], onClose }: FlockDialogProps): ReactElement {
  const { t, i18n } = useLingui();
  const { client, summary } = useFarmStore();
  const announce = useAnnounce();
  const action = useAction();
  const form = useRef<HTMLFormElement>(null);
  const { now = '', farm } = summary.value.data ?? {};
  const today = farmDateOf(now, farm?.timezone ?? 'UTC');
  const [draft, setDraft] = useState(() => toDraft(flock ?? { devices, placed_on: today }));
  const [isChecked, setChecked] = useState(false);
  const { curve, alarms, body, ...reading } = readDraft(draft);
  const faults = isChecked ? reading.faults : [];
  const age = (Date.parse(today) - Date.parse(draft.placedOn)) / DAY_MS;
  const edit = (change: Partial<FlockDraft>): void => setDraft({ ...draft, ...change });

  async function save(): Promise<void> {
    flushSync(() => setChecked(true));
    if (!body) return form.current?.querySelector<HTMLElement>('[aria-invalid]')?.focus();
    if (flock) await client.request(`/flocks/${flock.id}`, { method: 'PUT', body });
    else await client.request('/flocks', { method: 'POST', body });
    announce(flock ? t`Flock saved` : t`Flock placed`);
    onClose();
  }

  return (
    <Dialog title={flock ? t`Edit Flock` : t`Place a Flock`} onClose={onClose}>
      <Form ref={form} className="flock-form" onSubmit={() => action.run(save)}>
        <FormRow>
          <Select
            label={t`Preset`}
            value={draft.preset}
            options={PRESETS.map((value) => ({ value, label: i18n._(PRESET_NAMES[value]) }))}
            onChange={(preset) =>
              edit({
                preset,
                rows: preset === 'custom' ? draft.rows : rowsOf(GUIDE_CURVES[preset]),
              })
            }
          />
          <TextField
            type="date"
            label={t`Placed on`}
            hint={t`This is day 0.`}
            error={faults.includes('placedOn') && t`Choose a date.`}
            min="2000-01-01"
            max={toIso((Date.parse(today) || 0) + MAX_DAYS_AHEAD * DAY_MS).slice(0, 10)}
            value={draft.placedOn}
            onChange={(event) => edit({ placedOn: event.target.value })}
          />
          <TextField
            label={t`Name (optional)`}
            maxLength={100}
            value={draft.name}
            onChange={(event) => edit({ name: event.target.value })}
          />
        </FormRow>
        <FlockHouses
          flockId={flock?.id}
          value={draft.devices}
          invalid={faults.includes('devices')}
          onChange={(chosen) => edit({ devices: chosen })}
        />
        <div className="flock-curve">
          <div className="flock-curve-view">
            <CurvePicture
              curve={curve}
              alarms={alarms}
              today={flock?.state === 'ended' ? -1 : age}
            />
            <PresetNote preset={draft.preset} />
          </div>
          <CurveTable
            rows={draft.rows}
            faults={faults}
            onChange={(rows) => edit({ rows, preset: 'custom' })}
          />
        </div>
        <AlarmFields
          alarms={draft.alarms}
          faults={faults}
          onChange={(typed) => edit({ alarms: typed })}
        />
        {flock && (
          <p className="field-note">{t`A change holds from the flock's first day, so its past is judged anew.`}</p>
        )}
        <ActionError action={action} title={t`Failed to save the flock`} />
        <SaveActions
          label={flock ? undefined : t`Place Flock`}
          busy={action.busy}
          onCancel={onClose}
        />
      </Form>
    </Dialog>
  );
}
