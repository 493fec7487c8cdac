import { useLingui } from '@lingui/react/macro';
import { BellOff } from 'lucide-react';
import type { ReactElement } from 'react';
import type { Summary } from '../../domain/api/summary';
import { alarmsCannotLeave } from '../../domain/condition/farm-condition';
import './reach-line.css';

/** Tells whoever sees the wall that nobody else would hear of an alarm. */
export function ReachLine({ summary }: { summary: Summary }): ReactElement | null {
  const { t } = useLingui();
  if (!alarmsCannotLeave(summary)) return null;
  return (
    <p className="reach-line" role="status">
      <BellOff />
      {t`Alarms cannot leave the farm.`}
    </p>
  );
}
