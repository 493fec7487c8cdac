import { useLingui } from '@lingui/react/macro';
import { Undo2 } from 'lucide-react';
import { type ReactElement, useRef, useState } from 'react';
import { flushSync } from 'react-dom';
import type { Flock, FlockChange } from '../../../domain/api/flocks';
import {
  GUIDE_CURVES,
  GUIDE_SOURCES,
  isEdited,
  PRESETS,
  type Preset,
} from '../../../domain/flocks/presets';
import { UNITS } from '../../../domain/metrics/metrics';
import { farmDateOf } from '../../../domain/time/wall-clock';
import { Button } from '../../../ui/button';
import { useFarmStore } from '../../../ui/farm-context';
import { Select } from '../../../ui/select';
import { TextField } from '../../../ui/text-field';
import { ActionError } from '../../kit/actions/failure-notice';
import { useAction, useAnnounce } from '../../kit/actions/use-action';
import { Dialog } from '../../kit/dialogs/dialog';
import { NumberField, readNumber } from '../../kit/fields/number-field';
import { Form, FormRow } from '../../kit/forms/form';
import { SaveActions } from '../../kit/forms/settings-form';
import { changedFields } from '../../kit/forms/use-edits';
import { CurvePicture } from './curve-picture';
import { CurveTable } from './curve-table';
import {
  type AlarmName,
  alarmRule,
  daysBetween,
  type FlockDraft,
  readDraft,
  rowsOf,
  toDraft,
} from './flock-draft';
import { FlockHouses } from './flock-houses';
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
      <fieldset className="house-picker flock-weather">
        <legend className="field-label">{t`Hot weather`}</legend>
        <p className="field-note">{t`While it is hotter outside than the target, a house above its limit is only a warning as long as it is under both figures. Without a fresh value from an outside sensor, the plain limit holds.`}</p>
        <FormRow>
          {field(
            'hotWeatherOffset',
            t`Allowed above outside`,
            UNITS.temperature,
            t`Leave it blank to keep the plain limit.`,
          )}
          {field('hotWeatherCeiling', t`Always critical from`, UNITS.temperature)}
        </FormRow>
      </fieldset>
    </>
  );
}

interface FlockDialogProps {
  /** The flock to edit. Without one, a flock is placed. */
  flock?: Flock;
  /** The houses that a new flock starts with. */
  houses?: string[];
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

/** Only what was changed in the dialog, so that it undoes nothing that was saved while it was open. */
function changeFrom(opened: FlockChange | null, body: FlockChange): FlockChange {
  if (!opened) return body;
  const { name, preset, curve, alarms = {}, ...days } = body;
  const differs = (part: FlockChange): boolean =>
    Object.keys(changedFields(opened, part)).length > 0;
  return {
    ...changedFields(opened, { name }),
    ...(differs(days) && days),
    ...(differs({ preset, curve }) && { preset, curve }),
    alarms: changedFields(opened.alarms ?? {}, alarms),
  };
}

export function FlockDialog({ flock, houses = [], onClose }: FlockDialogProps): ReactElement {
  const { t, i18n } = useLingui();
  const { client, summary } = useFarmStore();
  const announce = useAnnounce();
  const action = useAction();
  const form = useRef<HTMLFormElement>(null);
  const { now = '', farm } = summary.value.data ?? {};
  const today = farmDateOf(now, farm?.timezone ?? 'UTC');
  const [opened] = useState(() => toDraft(today, houses, flock));
  const [draft, setDraft] = useState(opened);
  const [isChecked, setChecked] = useState(false);
  const { curve, alarms, body, ...reading } = readDraft(draft);
  const { preset } = draft;
  const faults = isChecked ? reading.faults : [];
  const age = daysBetween(draft.placedOn, today);
  const edit = (change: Partial<FlockDraft>): void => setDraft({ ...draft, ...change });

  async function save(): Promise<void> {
    flushSync(() => setChecked(true));
    if (!body) return form.current?.querySelector<HTMLElement>('[aria-invalid]')?.focus();
    const change = changeFrom(readDraft(opened).body, body);
    if (flock) await client.request(`/flocks/${flock.id}`, { method: 'PUT', body: change });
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
            onChange={(chosen) =>
              edit({
                preset: chosen,
                rows: chosen === 'custom' ? draft.rows : rowsOf(GUIDE_CURVES[chosen]),
              })
            }
          />
          <TextField
            label={t`Name (optional)`}
            maxLength={100}
            value={draft.name}
            onChange={(event) => edit({ name: event.target.value })}
          />
        </FormRow>
        <FlockHouses draft={draft} isChecked={isChecked} onChange={edit} />
        <div className="flock-curve">
          <div className="flock-curve-view">
            <CurvePicture
              curve={curve}
              alarms={alarms}
              today={flock?.state === 'ended' ? -1 : age}
            />
            <PresetNote preset={preset} />
            {preset !== 'custom' && isEdited({ preset, curve }) && (
              <Button icon={Undo2} onClick={() => edit({ rows: rowsOf(GUIDE_CURVES[preset]) })}>
                {t`Go back to the guide's curve`}
              </Button>
            )}
          </div>
          <CurveTable rows={draft.rows} faults={faults} onChange={(rows) => edit({ rows })} />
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
