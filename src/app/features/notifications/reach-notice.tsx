import { useLingui } from '@lingui/react/macro';
import { BellOff } from 'lucide-react';
import type { ReactElement } from 'react';
import { Link } from 'wouter';
import { alarmsCannotLeave } from '../../../domain/condition/farm-condition';
import { useFarmStore } from '../../../ui/farm-context';
import { Notice } from '../../../ui/notice';
import { Only } from '../../base/access';

/** On every screen, while an alarm would reach nobody. */
export function ReachNotice(): ReactElement | null {
  const { t } = useLingui();
  const summary = useFarmStore().summary.value.data;
  if (!summary || !alarmsCannotLeave(summary)) return null;
  return (
    <div className="shell-notices">
      <Notice tone="warn" role="note" icon={BellOff} title={t`Alarms cannot leave the farm.`}>
        <Only may="manage">
          <Link
            href="/settings#reach"
            style={{ color: 'inherit' }}
          >{t`Choose how to be told`}</Link>
        </Only>
      </Notice>
    </div>
  );
}
