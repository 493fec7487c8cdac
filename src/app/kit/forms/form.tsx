import type { ComponentProps, ReactElement, ReactNode } from 'react';
import { classNames } from '../../../ui/class-names';
import './form.css';

interface FormProps extends Omit<ComponentProps<'form'>, 'onSubmit'> {
  onSubmit: (fields: FormData) => unknown;
}

export function Form({ onSubmit, className, ...rest }: FormProps): ReactElement {
  return (
    <form
      className={classNames('form', className)}
      onSubmit={(event) => {
        event.preventDefault();
        onSubmit(new FormData(event.currentTarget));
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
