import { useLingui } from '@lingui/react/macro';
import type { ReactElement } from 'react';
import './spinner.css';

interface SpinnerProps {
  /** Shown under the ring. Without one, only a screen reader is told "Loading...". */
  label?: string;
}

export function SpinnerRing(): ReactElement {
  return <span className="spinner-ring" aria-hidden="true" />;
}

export function Spinner({ label }: SpinnerProps): ReactElement {
  const { t } = useLingui();
  return (
    <div className="spinner" part="spinner" role="status">
      <SpinnerRing />
      <span className={label ? undefined : 'visually-hidden'}>{label ?? t`Loading...`}</span>
    </div>
  );
}
