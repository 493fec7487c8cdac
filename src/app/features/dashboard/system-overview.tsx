import { useLingui } from '@lingui/react/macro';
import { Check, CircleAlert, TriangleAlert } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';
import type { Summary } from '../../../domain/api/summary';
import { type FarmCondition, farmCondition } from '../../../domain/condition/farm-condition';
import { housesOf } from '../../../domain/condition/shown-house';
import { UNITS } from '../../../domain/metrics/metrics';
import { formatNumber, formatValue } from '../../../i18n/numbers';
import { Badge } from '../../../ui/badge';
import { Card } from '../../../ui/card';
import { useFarmStore, useFormats } from '../../../ui/farm-context';
import { Quantity } from '../../../ui/quantity';
import type { Tone } from '../../../ui/tone';

const UNKNOWN = '—';

interface SystemOverviewProps {
  summary: Summary;
}

function SystemBadge({ system }: Pick<FarmCondition<unknown>, 'system'>): ReactElement {
  const { t } = useLingui();
  switch (system) {
    case 'online':
      return <Badge tone="ok" icon={Check}>{t`System Online`}</Badge>;
    case 'partly_online':
      return <Badge tone="warn" icon={TriangleAlert}>{t`System Online`}</Badge>;
    case 'issues':
      return <Badge tone="high" icon={CircleAlert}>{t`System Issues`}</Badge>;
  }
}

function Stat(props: { label: string; tone?: Tone; children: ReactNode }): ReactElement {
  return (
    <div className="system-overview-stat" data-tone={props.tone}>
      <dt>{props.label}</dt>
      <dd>{props.children}</dd>
    </div>
  );
}

export function SystemOverview({ summary }: SystemOverviewProps): ReactElement {
  const { t } = useLingui();
  const formats = useFormats();
  const isLive = useFarmStore().link.value === 'live';
  // These figures are named as the devices'. The verdict is on the houses.
  const { counts } = farmCondition(summary.latest_readings, summary.alarms);
  const { system } = farmCondition(housesOf(summary), summary.alarms);
  const { online, offline } = counts;
  const average = summary.averages.temperature;
  const updated = summary.last_updated && formats.dateTime(Date.parse(summary.last_updated));
  const checked = formats.timeWithSeconds(Date.parse(summary.now));

  return (
    <Card
      className="system-overview"
      aria-label={t`System Overview`}
      title={t`System Overview`}
      aside={<SystemBadge system={system} />}
    >
      <dl className="system-overview-stats" data-live={isLive}>
        <Stat label={t`Total Devices`}>{formatNumber(counts.total)}</Stat>
        <Stat label={t`Connected Devices`}>{isLive ? formatNumber(online) : UNKNOWN}</Stat>
        <Stat label={t`Offline Devices`} tone={isLive && offline > 0 ? 'high' : undefined}>
          {isLive ? formatNumber(offline) : UNKNOWN}
        </Stat>
        <Stat label={t`Readings (24h)`}>{formatNumber(summary.recent_readings_24h)}</Stat>
        <Stat label={t`Average Temperature (24h)`}>
          {average === null ? (
            UNKNOWN
          ) : (
            <Quantity value={formatValue('temperature', average)} unit={UNITS.temperature} />
          )}
        </Stat>
      </dl>
      <p className="system-overview-footer">
        <span>{updated ? t`Last updated: ${updated}` : t`No recent data`}</span>
        <span>{t`Last check: ${checked}`}</span>
      </p>
    </Card>
  );
}
