import { useLingui } from '@lingui/react/macro';
import type { ReactElement } from 'react';
import type { Alert } from '../../../domain/api/alerts';

/** The list travels as JSON in a string. Text that is no such list is shown as one issue. */
function parseIssues(text: string): string[] {
  try {
    const parsed: unknown = JSON.parse(text);
    return Array.isArray(parsed) ? parsed.map(String) : [];
  } catch {
    return text ? [text] : [];
  }
}

/** What a technician would ask for, in the API's own terms. */
export function AlertTechnicalities({ alert }: { alert: Alert }): ReactElement {
  const { t } = useLingui();
  const issues = parseIssues(alert.issues);
  const { device_id, alert_type, timestamp, value, threshold, resolved_reason, error_details } =
    alert;
  const fields = {
    device_id,
    alert_type,
    timestamp,
    value,
    threshold,
    resolved_reason,
    error_details,
  };
  const lines = Object.entries(fields).flatMap(([name, field]) =>
    field === null ? [] : `${name}: ${field}`,
  );
  return (
    <>
      {issues.length > 0 && (
        <ul className="sensor-alert-issues" aria-label={t`Sensor issues`}>
          {issues.map((issue) => (
            <li key={issue} dir="ltr">
              {issue}
            </li>
          ))}
        </ul>
      )}
      <details className="sensor-alert-details">
        <summary>{t`Technical details`}</summary>
        <pre dir="ltr">{lines.join('\n')}</pre>
      </details>
    </>
  );
}
