import { useLingui } from '@lingui/react/macro';
import { X } from 'lucide-react';
import type { ComponentProps, ReactElement, ReactNode } from 'react';
import { Button } from '../../ui/button';
import { classNames } from '../../ui/class-names';
import { Notice } from '../../ui/notice';
import { errorText } from '../error-text';
import type { Action } from './use-action';
import './form.css';

export interface FormProps extends Omit<ComponentProps<'form'>, 'onSubmit'> {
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

export interface ActionErrorProps {
  action: Action;
  /** What failed. The cause follows it. */
  title: string;
}

export function ActionError({ action, title }: ActionErrorProps): ReactElement | null {
  const { t, i18n } = useLingui();
  if (!action.error) return null;
  const dismiss = (
    <Button variant="quiet" icon={X} aria-label={t`Dismiss`} onClick={action.clearError} />
  );
  const cause = errorText(i18n, action.error, title);
  return (
    <Notice tone="high" role="alert" title={title} actions={dismiss}>
      {cause !== title && cause}
    </Notice>
  );
}
