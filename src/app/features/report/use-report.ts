import { useEffect, useState } from 'react';
import type { Report } from '../../../domain/api/report';
import { MINUTE_MS } from '../../../domain/time/durations';
import { toApiError } from '../../../store/http/api-error';
import { failed, loaded, pending, type Resource } from '../../../store/resource';
import { useFarmStore } from '../../../ui/farm-context';

const TIMEOUT_MS = 5 * MINUTE_MS;

/** Fetched once, not polled: it reads a whole flock's history, and should hold still to be read. */
export function useReport(path: string): [Resource<Report>, retry: () => void] {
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
