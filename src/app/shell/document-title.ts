import { useLingui } from '@lingui/react/macro';
import { useEffect } from 'react';

export function useDocumentTitle(screenTitle: string): void {
  const { t } = useLingui();
  const title = `${screenTitle} · ${t`Farm Climate`}`;
  useEffect(() => {
    document.title = title;
  }, [title]);
}
