import { useLingui } from '@lingui/react/macro';
import { X } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import type { ApiError } from '../../../store/http/api-error';
import { Button } from '../../../ui/button';
import { Notice } from '../../../ui/notice';
import { errorText } from '../../base/error-text';
import type { Action } from './use-action';

interface FailureProps {
  /** What failed. The cause follows it. */
  title: string;
  error: ApiError;
}

function FailureNotice(props: FailureProps & { onDismiss: () => void }): ReactElement {
  const { title, error, onDismiss } = props;
  const { t, i18n } = useLingui();
  const dismiss = <Button variant="quiet" icon={X} aria-label={t`Dismiss`} onClick={onDismiss} />;
  const cause = errorText(i18n, error, title);
  return (
    <Notice tone="high" role="alert" title={title} actions={dismiss}>
      {cause !== title && cause}
    </Notice>
  );
}

export function ActionError({
  action,
  title,
}: {
  action: Action;
  title: string;
}): ReactElement | null {
  if (!action.error) return null;
  return <FailureNotice title={title} error={action.error} onDismiss={action.clearError} />;
}

/** A banner over data that is still shown, but could not be refreshed. */
export function RefreshFailure(props: FailureProps): ReactElement | null {
  const [isDismissed, setDismissed] = useState(false);
  return isDismissed ? null : <FailureNotice {...props} onDismiss={() => setDismissed(true)} />;
}
