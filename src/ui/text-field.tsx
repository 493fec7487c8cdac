import { type ComponentProps, type ReactElement, type ReactNode, useId } from 'react';
import { classNames } from './class-names';
import './field.css';

export interface TextFieldProps extends ComponentProps<'input'> {
  label: string;
  hint?: ReactNode;
  /** Takes the hint's place and marks the field invalid. */
  error?: ReactNode;
}

export function TextField(props: TextFieldProps): ReactElement {
  const { label, hint, error, className, ...rest } = props;
  const id = useId();
  const note = error || hint;
  return (
    <div className={classNames('field', className)} part="field">
      <label className="field-label" htmlFor={id}>
        {label}
      </label>
      <input
        id={id}
        className="field-control"
        aria-invalid={error ? true : undefined}
        aria-describedby={note ? `${id}-note` : undefined}
        {...rest}
      />
      {note && (
        <p id={`${id}-note`} className={classNames('field-note', Boolean(error) && 'field-error')}>
          {note}
        </p>
      )}
    </div>
  );
}
