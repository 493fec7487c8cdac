import { useLingui } from '@lingui/react/macro';
import { BellOff } from 'lucide-react';
import type { ReactElement } from 'react';
import { Link } from 'wouter';
import { useFarmStore } from '../../../ui/farm-context';
import { Notice } from '../../../ui/notice';
import { Only } from '../../base/may';

export function ReachWarning(): ReactElement | null {
  const { t } = useLingui();
  if (!useFarmStore().summary.value.data?.nobody_reachable) return null;
  return (
    <Notice tone="warn" role="note" icon={BellOff} title={t`Nobody can be reached.`}>
      {t`With the app closed, an alarm would go unheard.`}{' '}
      <Only may="manage">
        <Link href="/settings#reach" style={{ color: 'inherit' }}>{t`Choose how to be told`}</Link>
      </Only>
    </Notice>
  );
}
