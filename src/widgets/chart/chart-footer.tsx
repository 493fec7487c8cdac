import { useLingui } from '@lingui/react/macro';
import type { ReactElement } from 'react';
import { type AnyMetric, UNITS } from '../../domain/metrics/metrics';
import { formatNumber } from '../../i18n/numbers';
import { useFormats } from '../../ui/farm-context';
import { Quantity } from '../../ui/quantity';
import type { LimitLine } from './limit-lines';
import type { LineLabel } from './line-labels';

/** The library's licence asks for this credit and link wherever its logo is off. */
const CREDIT = { text: 'TradingView Lightweight Charts™', url: 'https://www.tradingview.com/' };

interface ChartFooterProps {
  sensor: AnyMetric;
  limits: readonly LimitLine[];
  labels: readonly LineLabel[];
  /** The line that is shown alone. */
  chosenId: string | undefined;
  onChoose?: (lineId: string | undefined) => void;
  /** What the values mean, where the title does not say. */
  note?: string;
  staleSince: number | undefined;
}

export function LineName({ label }: { label: LineLabel }): ReactElement {
  return (
    <>
      <span className="chart-swatch" style={{ color: label.color }} />
      <bdi className="chart-line-name">{label.name}</bdi>
    </>
  );
}

export function ChartFooter(props: ChartFooterProps): ReactElement {
  const { sensor, limits, labels, chosenId, onChoose, note, staleSince } = props;
  const { t } = useLingui();
  const formats = useFormats();
  const limitNames = { high: t`High Alarm`, warning: t`Warning Level`, low: t`Low Alarm` };
  const time = staleSince === undefined ? undefined : formats.dateTime(staleSince);

  return (
    <div className="chart-footer" data-stale={time !== undefined}>
      <ul className="chart-legend" part="legend">
        {note && <li className="chart-key">{note}</li>}
        {limits.map(({ kind, value }) => (
          <li key={kind} className="chart-key">
            <span className="chart-dash" data-limit={kind} />
            {limitNames[kind]} <Quantity value={formatNumber(value)} unit={UNITS[sensor]} />
          </li>
        ))}
        {labels.map((label) => (
          <li key={label.lineId} className="chart-key" data-line={label.lineId}>
            {onChoose ? (
              <button
                type="button"
                className="chart-key"
                aria-pressed={label.lineId === chosenId}
                data-hidden={chosenId !== undefined && label.lineId !== chosenId}
                onClick={() => onChoose(label.lineId === chosenId ? undefined : label.lineId)}
              >
                <LineName label={label} />
              </button>
            ) : (
              <LineName label={label} />
            )}
          </li>
        ))}
      </ul>
      {time && <span className="chart-stale">{t`Not updated since ${time}`}</span>}
      <a className="chart-credit" href={CREDIT.url} target="_blank" rel="noreferrer" lang="en">
        <bdi>{CREDIT.text}</bdi>
      </a>
    </div>
  );
}
