import { useLingui } from '@lingui/react/macro';
import type { ReactElement } from 'react';
import { DISPLAY_LANGUAGES, DISPLAY_THEMES, TEXT_SIZES } from '../../../domain/codes/displays';
import { LANGUAGE_NAMES } from '../../../i18n/language';
import { Checkbox } from '../../../ui/checkbox';
import { Select } from '../../../ui/select';
import { TextField } from '../../../ui/text-field';
import { NumberField } from '../../kit/fields/number-field';
import { readNumber } from '../../kit/fields/number-rule';
import { FormRow } from '../../kit/forms/form';
import { LANGUAGE_CHOICES, TEXT_SIZE_NAMES, THEME_NAMES } from './setting-names';
import { BRIGHTNESS_RULE, isNightValid, SECONDS_RULE, type SettingsDraft } from './settings-draft';
import { SlidePicker } from './slide-picker';

export interface SettingsFieldsProps {
  draft: SettingsDraft;
  onChange: (change: Partial<SettingsDraft>) => void;
}

function NightFields({ draft, onChange }: SettingsFieldsProps): ReactElement {
  const { t } = useLingui();
  return (
    <div className="display-night">
      <TextField
        label={t`Dim from`}
        type="time"
        value={draft.start}
        onChange={(event) => onChange({ start: event.target.value })}
      />
      <TextField
        label={t`Dim until`}
        type="time"
        error={!isNightValid(draft) && t`Give two different times.`}
        value={draft.end}
        onChange={(event) => onChange({ end: event.target.value })}
      />
      <NumberField
        label={t`Brightness`}
        unit="%"
        rule={BRIGHTNESS_RULE}
        invalid={readNumber(draft.brightness, BRIGHTNESS_RULE) === null}
        value={draft.brightness}
        onChange={(brightness) => onChange({ brightness })}
      />
    </div>
  );
}

export function SettingsFields({ draft, onChange }: SettingsFieldsProps): ReactElement {
  const { t, i18n } = useLingui();
  const languages = DISPLAY_LANGUAGES.map((value) => ({
    value,
    label:
      value === 'en' || value === 'ar' ? LANGUAGE_NAMES[value] : i18n._(LANGUAGE_CHOICES[value]),
  }));
  return (
    <>
      <SlidePicker value={draft.slides} onChange={(slides) => onChange({ slides })} />
      <FormRow>
        <NumberField
          label={t`Seconds a slide`}
          rule={SECONDS_RULE}
          invalid={readNumber(draft.seconds, SECONDS_RULE) === null}
          value={draft.seconds}
          onChange={(seconds) => onChange({ seconds })}
        />
        <Select
          label={t`Language`}
          options={languages}
          value={draft.language}
          onChange={(language) => onChange({ language })}
        />
        <Select
          label={t`Theme`}
          options={DISPLAY_THEMES.map((value) => ({ value, label: i18n._(THEME_NAMES[value]) }))}
          value={draft.theme}
          onChange={(theme) => onChange({ theme })}
        />
        <Select
          label={t`Text size`}
          options={TEXT_SIZES.map((value) => ({ value, label: i18n._(TEXT_SIZE_NAMES[value]) }))}
          value={draft.text_size}
          onChange={(size) => onChange({ text_size: size })}
        />
      </FormRow>
      <Checkbox
        label={t`Sound for critical alarms`}
        hint={t`Most TVs stay silent until a key on the remote is pressed. The screen says when that is so.`}
        checked={draft.sound}
        onChange={(sound) => onChange({ sound })}
      />
      <Checkbox
        label={t`Dim at night`}
        hint={t`By the farm's clock. A critical alarm brings back full brightness.`}
        checked={draft.dims}
        onChange={(dims) => onChange({ dims })}
      />
      {draft.dims && <NightFields draft={draft} onChange={onChange} />}
    </>
  );
}
