import { ChevronDown } from 'lucide-react';
import { type ReactElement, useId } from 'react';
import './field.css';

export interface SelectOption<T extends string> {
  value: T;
  label: string;
}

interface SelectProps<T extends string> {
  label: string;
  /** Leaves the label to screen readers, where the options speak for themselves. */
  hideLabel?: boolean;
  value: T;
  options: readonly SelectOption<T>[];

  onChange: (value: T) => void;
}

export function Select<T extends string>(props: SelectProps<T>): ReactElement {
  const { label, hideLabel, value, options, onChange } = props;
  const id = useId();
  const choose = (index: number): void => {
    const option = options[index];
    if (option) onChange(option.value);
  };
  return (
    <div className="field" part="field">
      <label className={hideLabel ? 'visually-hidden' : 'field-label'} htmlFor={id}>
        {label}
      </label>
      <div className="field-select">
        <select
          id={id}
          className="field-control"
          value={value}
          onChange={(event) => choose(event.target.selectedIndex)}
        >
          {options.map((option) => (
            <option key={option.value} value={option.value}>
              {option.label}
            </option>
          ))}
        </select>
        <ChevronDown />
      </div>
    </div>
  );
}
