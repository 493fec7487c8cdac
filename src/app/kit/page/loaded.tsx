import { useLingui } from '@lingui/react/macro';
import { CloudOff } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Resource } from '../../../store/resource';
import { Button } from '../../../ui/button';
import { useFarmStore } from '../../../ui/farm-context';
import { Spinner } from '../../../ui/spinner';
import { StateMessage } from '../../../ui/state-message';
import { errorText } from '../../base/error-text';
import { RefreshFailure } from '../actions/failure-notice';

interface LoadedProps<T> {
  resource: Resource<T>;
  failureTitle: string;
  /** In place of 'Try Again'. */
  retryLabel?: string;
  /** For a resource that the store does not hold. */
  onRetry?: () => void;
  children: (data: T) => ReactNode;
}

/**
 * A resource's content, under a banner while it cannot be refreshed. Until there is any, a spinner
 * or the failure with Try Again.
 */
export function Loaded<T>({
  resource,
  failureTitle,
  retryLabel,
  onRetry,
  children,
}: LoadedProps<T>): ReactNode {
  const { t, i18n } = useLingui();
  const store = useFarmStore();
  if (resource.data !== undefined) {
    // The summary has a rule of its own for when it is out of date, and ConnectionNotice.
    const error = resource === store.summary.peek() ? undefined : resource.error;
    return (
      <>
        {error && <RefreshFailure title={failureTitle} error={error} />}
        {children(resource.data)}
      </>
    );
  }

  if (!resource.error) return <Spinner />;
  const retry = (
    <Button variant="primary" busy={resource.loading} onClick={onRetry ?? store.refresh}>
      {retryLabel ?? t`Try Again`}
    </Button>
  );
  return (
    <StateMessage icon={CloudOff} tone="high" title={failureTitle} actions={retry}>
      {errorText(i18n, resource.error)}
    </StateMessage>
  );
}
