import { useLingui } from '@lingui/react/macro';
import { CloudOff } from 'lucide-react';
import type { ReactElement } from 'react';
import { Badge } from './badge';
import { useFarmStore } from './farm-context';

/** Stands in for a state that only the server could know. */
export function ServerAwayBadge(): ReactElement {
  const { t } = useLingui();
  const hasProblem = useFarmStore().problem.value !== null;
  return <Badge icon={CloudOff}>{hasProblem ? t`Server fault` : t`Server not answering`}</Badge>;
}
