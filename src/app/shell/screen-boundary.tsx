import { useLingui } from '@lingui/react/macro';
import { TriangleAlert } from 'lucide-react';
import { Component, type ReactElement, type ReactNode } from 'react';
import { Button } from '../../ui/button';
import { StateMessage } from '../../ui/state-message';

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

/** Keeps the navigation bar when a screen throws or its code cannot be fetched. */
export class ScreenBoundary extends Component<{ children: ReactNode }, { failed: boolean }> {
  override state = { failed: false };

  static getDerivedStateFromError(): { failed: boolean } {
    return { failed: true };
  }

  override render(): ReactNode {
    return this.state.failed ? <ScreenFailure /> : this.props.children;
  }
}
