import { type ComponentProps, type ReactElement, useId } from 'react';
import '../../../ui/field.css';
import './fields.css';

interface TextAreaProps extends ComponentProps<'textarea'> {
  label: string;
  hint?: string;
}

export function TextArea({ label, hint, ...rest }: TextAreaProps): ReactElement {
  const id = useId();
  return (
    <div className="field">
      <label className="field-label" htmlFor={id}>
        {label}
      </label>
      <textarea
        id={id}
        className="field-control text-area"
        aria-describedby={hint ? `${id}-note` : undefined}
        {...rest}
      />
      {hint && (
        <p id={`${id}-note`} className="field-note">
          {hint}
        </p>
      )}
    </div>
  );
}
