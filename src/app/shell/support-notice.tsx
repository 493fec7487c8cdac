import { useLingui } from '@lingui/react/macro';
import { LifeBuoy } from 'lucide-react';
import type { ReactElement } from 'react';
import { useLocation } from 'wouter';
import { isolateName } from '../../i18n/isolate';
import { Button } from '../../ui/button';
import { useFarmStore, useFormats } from '../../ui/farm-context';
import { Notice } from '../../ui/notice';
import { useApp } from '../base/app-context';

/** Keeps an admin from taking a customer's farm for their own. */
export function SupportNotice(): ReactElement | null {
  const { t, i18n } = useLingui();
  const { session } = useApp();
  const formats = useFormats();
  const [, navigate] = useLocation();
  const summary = useFarmStore().summary.value.data;
  if (!summary?.support_until) return null;
  const name = isolateName(i18n, summary.farm.name);
  const time = formats.dateTime(Date.parse(summary.support_until));

  function leave(): void {
    session.chooseFarm(undefined);
    navigate('/admin?tab=devices');
  }

  return (
    <div className="shell-notices">
      <Notice
        icon={LifeBuoy}
        title={`${t`Support access`}:`}
        actions={<Button onClick={leave}>{t`Back to the fleet`}</Button>}
      >
        {t`You can look at ${name} until ${time}.`}
      </Notice>
    </div>
  );
}
