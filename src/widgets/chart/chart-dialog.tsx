import { useLingui } from '@lingui/react/macro';
import { X } from 'lucide-react';
import { type ReactElement, useLayoutEffect, useRef } from 'react';
import { Button } from '../../ui/button';
import { ChartPanel, type ChartPanelProps } from './chart-panel';

export interface ChartDialogProps extends Omit<ChartPanelProps, 'fill' | 'action'> {
  onClose: () => void;
}

/** A modal dialog rises above any host page, closes on Escape, and gives the focus back. */
export function ChartDialog({ onClose, ...panel }: ChartDialogProps): ReactElement {
  const { t } = useLingui();
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    if (!dialog.current?.open) dialog.current?.showModal();
  }, []);

  const closeButton = (
    <Button
      variant="quiet"
      icon={X}
      aria-label={t`Exit fullscreen`}
      onClick={() => dialog.current?.close()}
    />
  );
  return (
    <dialog ref={dialog} className="chart-dialog" aria-label={panel.title} onClose={onClose}>
      <ChartPanel {...panel} fill action={closeButton} />
    </dialog>
  );
}
