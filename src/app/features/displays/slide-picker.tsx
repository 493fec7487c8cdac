import { useLingui } from '@lingui/react/macro';
import { type ReactElement, useState } from 'react';
import { SLIDE_KINDS, type SlideKind } from '../../../domain/codes/displays';
import { Checkbox } from '../../../ui/checkbox';
import { MoveButtons } from '../../kit/fields/move-buttons';
import { SLIDE_NAMES } from './setting-names';

export interface SlidePickerProps {
  value: SlideKind[];
  onChange: (slides: SlideKind[]) => void;
}

/** Which slides are shown, and in what order. One that is turned off keeps its row's place. */
export function SlidePicker({ value, onChange }: SlidePickerProps): ReactElement {
  const { t, i18n } = useLingui();
  const [order, setOrder] = useState([...new Set([...value, ...SLIDE_KINDS])]);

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
        const slide = i18n._(SLIDE_NAMES[kind]);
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
