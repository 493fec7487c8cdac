import { useLingui } from '@lingui/react/macro';
import { type ReactElement, useState } from 'react';
import {
  DISPLAY_LANGUAGES,
  DISPLAY_THEMES,
  SLIDE_KINDS,
  type SlideKind,
  TEXT_SIZES,
  WALL_SLIDE_KINDS,
} from '../../../domain/codes/displays';
import { LANGUAGE_NAMES } from '../../../i18n/language';
import { Checkbox } from '../../../ui/checkbox';
import { Select } from '../../../ui/select';
import { TextField } from '../../../ui/text-field';
import { MoveButtons } from '../../kit/fields/move-buttons';
import { NumberField, readNumber } from '../../kit/fields/number-field';
import { FormRow } from '../../kit/forms/form';
import { LANGUAGE_CHOICES, slideName, TEXT_SIZE_NAMES, THEME_NAMES } from './setting-names';
import { BRIGHTNESS_RULE, isNightValid, SECONDS_RULE, type SettingsDraft } from './settings-draft';

interface SlidePickerProps {
  value: SlideKind[];
  isWall: boolean;
  onChange: (slides: SlideKind[]) => void;
}

/** Which slides are shown, and in what order. One that is turned off keeps its row's place. */
function SlidePicker({ value, isWall, onChange }: SlidePickerProps): ReactElement {
  const { t, i18n } = useLingui();
  const [order, setOrder] = useState([
    ...new Set([...value, ...(isWall ? WALL_SLIDE_KINDS : SLIDE_KINDS)]),
  ]);

  function reorder(moved: SlideKind[]): void {
    setOrder(moved);
    onChange(moved.filter((each) => value.includes(each)));
  }

  const toggle = (kind: SlideKind, isOn: boolean): void =>
    onChange(order.filter((each) => (each === kind ? isOn : value.includes(each))));

  return (
    <fieldset className="slide-picker">
      <legend className="field-label">{t`Slides, in order`}</legend>
      {order.map((kind) => {
        const slide = slideName(i18n, kind, isWall);
        return (
          <div key={kind} className="slide-picker-row">
            <Checkbox
              label={slide}
              checked={value.includes(kind)}
              onChange={(isOn) => toggle(kind, isOn)}
            />
            <MoveButtons list={order} item={kind} name={slide} onChange={reorder} />
          </div>
        );
      })}
      {value.length === 0 ? (
        <p className="field-note field-error" role="alert">{t`Choose at least one slide.`}</p>
      ) : (
        <p className="field-note">{t`A critical alarm takes over the screen, whichever you choose.`}</p>
      )}
    </fieldset>
  );
}

interface SettingsFieldsProps {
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

export function SettingsFields({
  draft,
  isWall,
  onChange,
}: SettingsFieldsProps & { isWall: boolean }): ReactElement {
  const { t, i18n } = useLingui();
  const languages = DISPLAY_LANGUAGES.map((value) => ({
    value,
    label:
      value === 'en' || value === 'ar' ? LANGUAGE_NAMES[value] : i18n._(LANGUAGE_CHOICES[value]),
  }));
  return (
    <>
      <SlidePicker
        value={draft.slides}
        isWall={isWall}
        onChange={(slides) => onChange({ slides })}
      />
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
