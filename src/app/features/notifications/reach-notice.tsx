import { useLingui } from '@lingui/react/macro';
import { BellOff, ListChecks } from 'lucide-react';
import type { ReactElement } from 'react';
import { Link, useLocation } from 'wouter';
import { alarmsCannotLeave } from '../../../domain/condition/farm-condition';
import { isolateName } from '../../../i18n/isolate';
import { useFarmStore } from '../../../ui/farm-context';
import { Notice } from '../../../ui/notice';
import { useMay } from '../../base/access';
import { TOLD_PATH } from '../../base/paths';

/**
 * On every screen, while an alarm would reach nobody. On the dashboard it is also what is left of
 * the first-run checklist once values have come, until a test has reached someone.
 */
export function ReachNotice(): ReactElement | null {
  const { t, i18n } = useLingui();
  const [path] = useLocation();
  const mayBeTold = useMay('acknowledge');
  const mayManage = useMay('manage');
  const summary = useFarmStore().summary.value.data;
  if (!summary) return null;
  const isCutOff = alarmsCannotLeave(summary);
  const hasValues = summary.last_updated !== null && !summary.farm.simulated;
  const isLastStep = path === '/' && mayManage && hasValues && summary.reach_untested;
  if (!isCutOff && !isLastStep) return null;
  const farm = summary.other_farms ? `${isolateName(i18n, summary.farm.name)}: ` : '';
  const link = isCutOff ? t`Choose how to be told` : t`Send yourself a test`;
  return (
    <div className="shell-notices">
      <Notice
        role="note"
        tone={isCutOff ? 'warn' : 'accent'}
        icon={isCutOff ? BellOff : ListChecks}
        title={isCutOff && farm + t`Alarms cannot leave the farm.`}
      >
        {isLastStep && `${t`Last step:`} `}
        {mayBeTold && path !== TOLD_PATH && (
          <Link href={TOLD_PATH} style={{ color: 'inherit' }}>
            {link}
          </Link>
        )}
      </Notice>
    </div>
  );
}
