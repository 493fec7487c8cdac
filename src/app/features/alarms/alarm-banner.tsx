import { plural } from '@lingui/core/macro';
import { useLingui } from '@lingui/react/macro';
import { Siren, TriangleAlert } from 'lucide-react';
import type { ReactElement } from 'react';
import { Link, useLocation } from 'wouter';
import type { Alert } from '../../../domain/api/alerts';
import { needsALook } from '../../../domain/codes/standings';
import { alarmPlace, alarmTitle } from '../../../i18n/alarm-text';
import { isolateName } from '../../../i18n/isolate';
import { Button } from '../../../ui/button';
import { useFarmStore } from '../../../ui/farm-context';
import { unansweredAlarms } from '../../../widgets/alert-list/unanswered';
import { useMay } from '../../base/access';
import { ALL_FARMS_PATH, pathToAlarm, useOtherFarms } from '../../base/other-farms';
import { alarmPath } from '../../base/paths';
import { useAcknowledging } from './acknowledge-dialog';
import './alarm-banner.css';

/** Keeps a screen from looking calm while another of the user's farms is in trouble, or cannot be seen. */
function OtherFarmsLine(): ReactElement | null {
  const { t, i18n } = useLingui();
  const [path] = useLocation();
  const isLive = useFarmStore().link.value === 'live';
  const { farms, isLost } = useOtherFarms();
  const [worst, ...rest] = farms.filter(needsALook);
  if (!isLive || path === ALL_FARMS_PATH || !(worst || isLost)) return null;
  const name = isolateName(i18n, worst?.name ?? '');
  const count = rest.length;
  const trouble = count > 0 ? t`Check ${name}, and ${count} more of your farms` : t`Check ${name}`;
  return (
    <Link
      href={ALL_FARMS_PATH}
      className="other-farms"
      data-tone={worst?.status === 'critical' ? 'high' : 'warn'}
    >
      <TriangleAlert />
      {isLost ? t`Your other farms cannot be checked` : trouble}
    </Link>
  );
}

/** On every screen, whatever the settings, until each critical alarm is acknowledged or over. */
export function AlarmBanner(): ReactElement {
  const { t, i18n } = useLingui();
  const { summary, link } = useFarmStore();
  const [, navigate] = useLocation();
  const mayAcknowledge = useMay('acknowledge');
  const { start, dialog } = useAcknowledging();
  const alarms = unansweredAlarms(summary.value.data);
  const { farms, urgent: elsewhere, isLost } = useOtherFarms();
  // The open farm's come first, since only they can be answered from here.
  const first = alarms[0] ?? elsewhere[0];
  const isHere = alarms.length > 0;
  const count = isHere ? alarms.length : elsewhere.length;
  const isOld = link.value === 'lost' || (!isHere && isLost);
  const pathOf = (alarm: Alert): string => (isHere ? alarmPath(alarm) : pathToAlarm(alarm, farms));
  const list = isHere ? '/' : ALL_FARMS_PATH;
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
            <Link href={count > 1 ? list : pathOf(first)} aria-live="assertive">
              <strong>{where + alarmTitle(i18n, first)}</strong>
              <span>{isOld ? t`Last known state` : waiting}</span>
            </Link>
            {isHere && mayAcknowledge && (
              <Button onClick={() => start(alarms)}>{t`Acknowledge`}</Button>
            )}
            {!isHere && <Button onClick={() => navigate(pathOf(first))}>{t`Go to farm`}</Button>}
          </div>
        </section>
      )}
      {(isHere || !first) && <OtherFarmsLine />}
      {dialog}
    </>
  );
}
