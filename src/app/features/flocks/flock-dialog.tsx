import { useLingui } from '@lingui/react/macro';
import { type ReactElement, useRef, useState } from 'react';
import { flushSync } from 'react-dom';
import type { Flock } from '../../../domain/api/flocks';
import { GUIDE_CURVES, GUIDE_SOURCES, PRESETS, type Preset } from '../../../domain/flocks/presets';
import { MAX_DAYS_AHEAD } from '../../../domain/flocks/stays';
import { DAY_MS, toIso } from '../../../domain/time/durations';
import { farmDateOf } from '../../../domain/time/wall-clock';
import { useFarmStore } from '../../../ui/farm-context';
import { Select } from '../../../ui/select';
import { TextField } from '../../../ui/text-field';
import { ActionError } from '../../kit/actions/failure-notice';
import { useAction } from '../../kit/actions/use-action';
import { useAnnounce } from '../../kit/actions/use-announce';
import { Dialog } from '../../kit/dialogs/dialog';
import { Form, FormRow } from '../../kit/forms/form';
import { SaveActions } from '../../kit/forms/save-actions';
import { AlarmFields } from './alarm-fields';
import { CurvePicture } from './curve-picture';
import { CurveTable } from './curve-table';
import { type FlockDraft, readDraft, rowsOf, toDraft } from './flock-draft';
import { FlockHouses } from './flock-houses';
import { PRESET_NAMES, PRESET_NOTES } from './preset-text';
import './flock-dialog.css';

export interface FlockDialogProps {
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
