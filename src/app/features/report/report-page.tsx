import { useLingui } from '@lingui/react/macro';
import { Bird, Printer } from 'lucide-react';
import { type ReactElement, useEffect, useState } from 'react';
import { useParams } from 'wouter';
import type { Report } from '../../../domain/api/report';
import { MINUTE_MS } from '../../../domain/time/durations';
import { toApiError } from '../../../store/http/api-error';
import { failed, loaded, pending, type Resource } from '../../../store/resource';
import { Button } from '../../../ui/button';
import { Card } from '../../../ui/card';
import { useFarmStore, useFormats } from '../../../ui/farm-context';
import { Select } from '../../../ui/select';
import { StateMessage } from '../../../ui/state-message';
import { SimulatedBadge } from '../../../ui/status-badges';
import { Loaded } from '../../kit/page/loaded';
import { Page } from '../../kit/page/page';
import { flockTitle } from '../flocks/preset-text';
import { HouseSection } from './house-section';
import './report.css';

const TIMEOUT_MS = 5 * MINUTE_MS;

/** Fetched once, not polled: it reads a whole flock's history, and should hold still to be read. */
function useReport(path: string): [Resource<Report>, retry: () => void] {
  const { client } = useFarmStore();
  const [report, setReport] = useState<Resource<Report>>(pending);
  const [request, setRequest] = useState({ path });

  useEffect(() => {
    const leaving = new AbortController();
    const { signal } = leaving;
    setReport(pending());
    client
      .request<Report>(request.path, { signal, timeoutMs: TIMEOUT_MS })
      .then((data) => loaded(data, Date.parse(data.made_at)))
      .catch((cause: unknown) => failed(pending<Report>(), toApiError(cause)))
      .then((outcome) => signal.aborted || setReport(outcome));
    return () => leaving.abort();
  }, [client, request]);

  return [report, () => setRequest({ path })];
}

const ALL_HOUSES = '';

function Heading({ report }: { report: Report }): ReactElement {
  const { t, i18n } = useLingui();
  const farm = useFarmStore().summary.value.data?.farm;
  const time = useFormats().dateTime(Date.parse(report.made_at));
  return (
    <>
      <bdi className="report-flock">{flockTitle(i18n, report.flock)}</bdi>
      {farm?.name && <bdi>{farm.name}</bdi>}
      <span>{t`Made on ${time}`}</span>
      <SimulatedBadge />
    </>
  );
}

function Houses({ report }: { report: Report }): ReactElement {
  const { t } = useLingui();
  const houses = report.houses.filter(({ days }) => days.length > 0);
  const [chosen, choose] = useState(houses[0]?.house_id ?? ALL_HOUSES);
  if (houses.length === 0) {
    return (
      <Card>
        <StateMessage icon={Bird} title={t`Nothing to report`}>
          {t`This flock has not spent a day in any of your houses.`}
        </StateMessage>
      </Card>
    );
  }
  const options = [
    ...houses.map((house) => ({ value: house.house_id, label: house.device_name })),
    { value: ALL_HOUSES, label: t`All houses` },
  ];
  return (
    <>
      {houses.length > 1 && (
        <div className="report-choice">
          <Select label={t`House`} hideLabel value={chosen} options={options} onChange={choose} />
        </div>
      )}
      {houses
        .filter(({ house_id }) => chosen === ALL_HOUSES || chosen === house_id)
        .map((house) => (
          <HouseSection key={house.house_id} house={house} flock={report.flock} />
        ))}
    </>
  );
}

function FlockReport({ id }: { id: string }): ReactElement {
  const { t } = useLingui();
  const [report, retry] = useReport(`/flocks/${encodeURIComponent(id)}/report`);
  return (
    <div className="report">
      <Page
        title={t`Flock report`}
        details={report.data && <Heading report={report.data} />}
        actions={
          report.data && <Button icon={Printer} onClick={() => window.print()}>{t`Print`}</Button>
        }
      >
        <Loaded resource={report} failureTitle={t`Failed to load the report`} onRetry={retry}>
          {(data) => <Houses report={data} />}
        </Loaded>
      </Page>
    </div>
  );
}

export function ReportPage(): ReactElement {
  const { id = '' } = useParams();
  return <FlockReport key={id} id={id} />;
}
