import { useLingui } from '@lingui/react/macro';
import { Undo2, ZoomIn, ZoomOut } from 'lucide-react';
import type { ReactElement } from 'react';
import { Button } from '../../ui/button';

const STEP = 2;

export interface ZoomButtonsProps {
  isZoomed: boolean;
  onZoom: (factor: number) => void;
}

export function ZoomButtons({ isZoomed, onZoom }: ZoomButtonsProps): ReactElement {
  const { t } = useLingui();
  const buttons = [
    { label: t`Reset zoom`, icon: Undo2, factor: 0 },
    { label: t`Zoom out`, icon: ZoomOut, factor: 1 / STEP },
    { label: t`Zoom in`, icon: ZoomIn, factor: STEP },
  ];
  return (
    <div className="chart-zoom">
      {buttons.map(({ label, icon, factor }) => (
        <Button
          key={factor}
          variant="quiet"
          icon={icon}
          aria-label={label}
          // Not `disabled`, which would drop the keyboard's focus as the button is pressed.
          aria-disabled={factor < 1 && !isZoomed}
          onClick={() => onZoom(factor)}
        />
      ))}
    </div>
  );
}
