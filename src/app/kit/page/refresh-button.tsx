import { useLingui } from '@lingui/react/macro';
import { RefreshCw } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import { Button, type ButtonProps } from '../../../ui/button';
import { useFarmStore } from '../../../ui/farm-context';

interface RefreshButtonProps extends Pick<ButtonProps, 'variant'> {
  label: string;
}

export function RefreshButton({ label, variant }: RefreshButtonProps): ReactElement {
  const { t } = useLingui();
  const store = useFarmStore();
  const [busy, setBusy] = useState(false);

  async function refresh(): Promise<void> {
    setBusy(true);
    await store.refresh();
    setBusy(false);
  }

  return (
    <Button variant={variant} icon={RefreshCw} busy={busy} onClick={refresh}>
      <span>{busy ? t`Refreshing...` : label}</span>
    </Button>
  );
}
