import { useLingui } from '@lingui/react/macro';
import type { ComponentProps, ReactElement, ReactNode } from 'react';
import { classNames } from '../../../ui/class-names';
import './form.css';

interface FormProps extends Omit<ComponentProps<'form'>, 'onSubmit'> {
  onSubmit: (fields: FormData) => unknown;
  /** The app asks before it leaves the screen. */
  isUnsaved?: boolean;
}

/** Spaces alone pass the browser's own `required`. Says whether it found such a field. */
function reportBlank(form: HTMLFormElement, message: string): boolean {
  const required = form.querySelectorAll<HTMLInputElement>('input[required]:not([type=password])');
  const blank = [...required].find(({ value, disabled }) => !disabled && value.trim() === '');
  if (!blank || form.noValidate) return false;
  blank.setCustomValidity(message);
  blank.addEventListener('input', () => blank.setCustomValidity(''), { once: true });
  blank.reportValidity();
  return true;
}

export function Form({ onSubmit, isUnsaved, className, ...rest }: FormProps): ReactElement {
  const { t } = useLingui();
  return (
    <form
      className={classNames('form', className)}
      data-unsaved={isUnsaved}
      onSubmit={(event) => {
        event.preventDefault();
        const form = event.currentTarget;
        if (!reportBlank(form, t`This cannot be only spaces.`)) onSubmit(new FormData(form));
      }}
      {...rest}
    />
  );
}

/** Fields side by side, where there is room. */
export function FormRow({ children }: { children: ReactNode }): ReactElement {
  return <div className="form-row">{children}</div>;
}

export function FormActions({ children }: { children: ReactNode }): ReactElement {
  return <div className="form-actions">{children}</div>;
}
