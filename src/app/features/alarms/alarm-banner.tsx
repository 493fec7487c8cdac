import { plural } from '@lingui/core/macro';
import { useLingui } from '@lingui/react/macro';
import { Siren } from 'lucide-react';
import type { ReactElement } from 'react';
import { Link } from 'wouter';
import { alarmPlace, alarmTitle } from '../../../i18n/alarm-text';
import { isolateName } from '../../../i18n/isolate';
import { Button } from '../../../ui/button';
import { useFarmStore } from '../../../ui/farm-context';
import { unansweredAlarms } from '../../../widgets/alert-list/unanswered';
import { useMay } from '../../base/access';
import { alarmPath } from '../../base/paths';
import { useAcknowledging } from './acknowledge-dialog';
import './alarm-banner.css';

/** On every screen, whatever the settings, until each critical alarm is acknowledged or over. */
export function AlarmBanner(): ReactElement {
  const { t, i18n } = useLingui();
  const { summary, link } = useFarmStore();
  const mayAcknowledge = useMay('acknowledge');
  const { start, dialog } = useAcknowledging();
  const alarms = unansweredAlarms(summary.value.data);
  const [first] = alarms;
  const count = alarms.length;
  const place = first && alarmPlace(i18n, first);
  const where = place ? `${isolateName(i18n, place)}: ` : '';
  const waiting = t({
    message: plural(count, {
      one: '# critical alarm needs an answer',
      other: '# critical alarms need an answer',
    }),
  });

  return (
    <>
      {first && (
        <section className="alarm-banner" aria-label={t`Critical alarms`}>
          <div className="alarm-banner-row">
            <Siren />
            <Link href={count > 1 ? '/' : alarmPath(first)} aria-live="assertive">
              <strong>{where + alarmTitle(i18n, first)}</strong>
              <span>{link.value === 'lost' ? t`Last known state` : waiting}</span>
            </Link>
            {mayAcknowledge && <Button onClick={() => start(alarms)}>{t`Acknowledge`}</Button>}
          </div>
        </section>
      )}
      {dialog}
    </>
  );
}
