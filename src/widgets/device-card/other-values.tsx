import { useLingui } from '@lingui/react/macro';
import { CloudSun } from 'lucide-react';
import type { ReactElement } from 'react';
import type { Summary } from '../../domain/api/summary';
import { outsideOf, statusOf } from '../../domain/condition/farm-condition';
import type { ShownHouse } from '../../domain/condition/shown-house';
import {
  ALL_METRICS,
  type AnyMetric,
  factsOf,
  isMetric,
  UNITS,
} from '../../domain/metrics/metrics';
import { isTrouble } from '../../domain/metrics/status';
import { formatValue } from '../../i18n/numbers';
import { StatusIcon } from '../../ui/icons';
import { metricIcon } from '../../ui/metric-icons';
import { Quantity } from '../../ui/quantity';
import { Spread } from './metric-tile';
import { useStatusWord } from './use-status-word';
import { valueMarks } from './value-marks';
import { ValueWithUnit, valueLabel, writtenValue } from './written-value';
import './other-values.css';

interface OtherValueProps {
  house: ShownHouse;
  metric: AnyMetric;
}

function OtherValue({ house, metric }: OtherValueProps): ReactElement {
  const { i18n } = useLingui();
  const statusWord = useStatusWord();
  const { kind } = factsOf(metric);
  const status = statusOf(house, metric);
  const written = writtenValue(i18n, house, metric);
  const word = isTrouble(status) && statusWord(house, metric);
  const Icon = metricIcon(metric);
  return (
    <li className="other-value" part={`other other-${status}`} {...valueMarks(house, metric)}>
      <Icon />
      <span className="other-value-label">{valueLabel(i18n, metric)}</span>
      <strong>
        <ValueWithUnit house={house} metric={metric} />
      </strong>
      {word && word !== written && (
        <span className="other-value-status">
          <StatusIcon status={status} /> {word}
        </span>
      )}
      {kind === 'gauge' && <Spread house={house} metric={metric} />}
    </li>
  );
}

/** Whatever the house measures besides the four that have tiles. */
export function OtherValues({ house }: Pick<OtherValueProps, 'house'>): ReactElement | null {
  const metrics = ALL_METRICS.filter((metric) => !isMetric(metric) && house.values[metric]);
  if (metrics.length === 0) return null;
  return (
    <ul className="other-values" part="others">
      {metrics.map((metric) => (
        <OtherValue key={metric} house={house} metric={metric} />
      ))}
    </ul>
  );
}

/** The weather, while a sensor gives a fresh value of it. */
export function Outside({ summary }: { summary: Summary }): ReactElement | null {
  const { t } = useLingui();
  const known = ALL_METRICS.flatMap((metric) => {
    const value = factsOf(metric).kind === 'gauge' ? outsideOf(summary.houses, metric) : null;
    return value === null ? [] : { metric, value };
  });
  if (known.length === 0) return null;
  return (
    <span className="outside">
      <CloudSun />
      {t`Outside`}
      {known.map(({ metric, value }) => (
        <strong key={metric} data-outside={metric}>
          <Quantity value={formatValue(metric, value)} unit={UNITS[metric]} />
        </strong>
      ))}
    </span>
  );
}
