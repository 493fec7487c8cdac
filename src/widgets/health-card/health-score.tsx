import { useLingui } from '@lingui/react/macro';
import type { ReactElement } from 'react';
import { Quantity } from '../../ui/quantity';

export interface HealthScoreProps {
  score: number | null;
}

/** A dial. Its circle is 100 long, so the score is the length of the arc. */
export function HealthScore({ score }: HealthScoreProps): ReactElement {
  const { t } = useLingui();
  return (
    <div className="health-score" part="score">
      <svg viewBox="0 0 36 36" aria-hidden="true">
        <circle className="health-score-track" cx="18" cy="18" r="16" />
        {Boolean(score) && (
          <circle cx="18" cy="18" r="16" pathLength="100" strokeDasharray={`${score} 100`} />
        )}
      </svg>
      <span className="visually-hidden">{t`Health Score`}</span>
      <span className="health-score-value">
        {score === null ? '—' : <Quantity display value={String(score)} unit="%" />}
      </span>
    </div>
  );
}
