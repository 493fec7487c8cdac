import { useLingui } from '@lingui/react/macro';
import { CloudOff, TestTubeDiagonal } from 'lucide-react';
import type { ReactElement } from 'react';
import { Badge } from './badge';
import { useFarmStore } from './farm-context';

/** Shown only when the farm's readings do not come from sensors. */
export function SimulatedBadge(): ReactElement | null {
  const { t } = useLingui();
  if (!useFarmStore().summary.value.data?.farm.simulated) return null;
  return <Badge tone="accent" icon={TestTubeDiagonal}>{t`Simulated data`}</Badge>;
}

/** Stands in for a state that only the server could know. */
export function ServerAwayBadge(): ReactElement {
  const { t } = useLingui();
  const hasProblem = useFarmStore().problem.value !== null;
  return <Badge icon={CloudOff}>{hasProblem ? t`Server fault` : t`Server not answering`}</Badge>;
}
