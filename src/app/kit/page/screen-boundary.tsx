import { useLingui } from '@lingui/react/macro';
import { TriangleAlert } from 'lucide-react';
import { type ComponentType, type ReactElement, type ReactNode, Suspense } from 'react';
import { Button } from '../../../ui/button';
import { FailureBoundary, lazyPart } from '../../../ui/failure-boundary';
import { Spinner } from '../../../ui/spinner';
import { StateMessage } from '../../../ui/state-message';

function Failure({ isPart }: { isPart?: boolean }): ReactElement {
  const { t } = useLingui();
  // A browser remembers a module that failed to load, so only a reload can fetch it again.
  const retry = <Button variant="primary" onClick={() => location.reload()}>{t`Try Again`}</Button>;
  const title = isPart ? t`Part of this page could not be shown` : t`This page could not be shown`;
  return <StateMessage icon={TriangleAlert} tone="warn" title={title} actions={retry} />;
}

interface ScreenBoundaryProps {
  isPart?: boolean;
  children: ReactNode;
}

/** Keeps what is around it while its content's code is fetched, and when that fails or throws. */
export function ScreenBoundary({ isPart, children }: ScreenBoundaryProps): ReactElement {
  return (
    <FailureBoundary fallback={<Failure isPart={isPart} />}>
      <Suspense fallback={<Spinner />}>{children}</Suspense>
    </FailureBoundary>
  );
}

/** A part whose code is fetched when first shown. It fails alone, and leaves the page's alarms. */
export function lazySection<Props extends object>(
  load: () => Promise<ComponentType<Props>>,
): ComponentType<Props> {
  const Part = lazyPart(load);
  return (props) => (
    <ScreenBoundary isPart>
      <Part {...props} />
    </ScreenBoundary>
  );
}
