import { useLingui } from '@lingui/react/macro';
import { TriangleAlert } from 'lucide-react';
import { type ReactElement, type ReactNode, Suspense } from 'react';
import { Button } from '../../../ui/button';
import { FailureBoundary } from '../../../ui/failure-boundary';
import { Spinner } from '../../../ui/spinner';
import { StateMessage } from '../../../ui/state-message';

function ScreenFailure(): ReactElement {
  const { t } = useLingui();
  // A browser remembers a module that failed to load, so only a reload can fetch it again.
  const retry = <Button variant="primary" onClick={() => location.reload()}>{t`Try Again`}</Button>;
  return (
    <StateMessage
      icon={TriangleAlert}
      tone="warn"
      title={t`This page could not be shown`}
      actions={retry}
    />
  );
}

/** Keeps what is around it while its content's code is fetched, and when that fails or throws. */
export function ScreenBoundary({ children }: { children: ReactNode }): ReactElement {
  return (
    <FailureBoundary fallback={<ScreenFailure />}>
      <Suspense fallback={<Spinner />}>{children}</Suspense>
    </FailureBoundary>
  );
}
