import { useLingui } from '@lingui/react';
import type { ReactElement } from 'react';
import { ageText } from '../i18n/age-text';
import { useFarmStore } from './farm-context';

interface AgeProps {
  /** An instant in ISO 8601. */
  since: string;
}

/** "5 minutes ago", by the server's clock. It alone redraws as the clock ticks. */
export function Age({ since }: AgeProps): ReactElement {
  const { i18n } = useLingui();
  const now = useFarmStore().now.value;
  return <time dateTime={since}>{ageText(i18n, now - Date.parse(since))}</time>;
}
