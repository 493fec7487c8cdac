import { useLingui } from '@lingui/react/macro';
import { X } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import type { ApiError } from '../../store/api-error';
import { Button } from '../../ui/button';
import { Notice } from '../../ui/notice';
import { errorText } from '../error-text';

export interface RefreshFailureProps {
  title: string;
  error: ApiError;
}

/** A banner over a list that is still shown, but could not be refreshed. */
export function RefreshFailure({ title, error }: RefreshFailureProps): ReactElement | null {
  const { t, i18n } = useLingui();
  const [isDismissed, setDismissed] = useState(false);
  if (isDismissed) return null;
  const dismiss = (
    <Button variant="quiet" icon={X} aria-label={t`Dismiss`} onClick={() => setDismissed(true)} />
  );
  return (
    <Notice tone="high" role="alert" title={title} actions={dismiss}>
      {errorText(i18n, error)}
    </Notice>
  );
}
