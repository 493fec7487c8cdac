import { useLingui } from '@lingui/react/macro';
import type { ReactElement } from 'react';
import { formatNumber } from '../../i18n/numbers';
import { Notice } from '../../ui/notice';
import { failureText } from './import-text';
import type { UploadState } from './use-upload';

export function UploadStatus({ state }: { state: UploadState }): ReactElement {
  const { t, i18n } = useLingui();
  const added = formatNumber(state.accepted);
  const known = formatNumber(state.duplicates);
  const counts = t`Readings added: ${added}. Already there: ${known}.`;

  if (state.stage === 'sending') {
    return (
      <div className="import-part">
        <progress className="import-progress" aria-label={t`Importing`} value={state.share} />
        <p className="import-muted">
          {counts} {t`Keep this page open.`}
        </p>
      </div>
    );
  }
  if (state.stage === 'done') {
    return (
      <Notice tone="ok" title={t`Import finished.`}>
        {counts}
      </Notice>
    );
  }
  const hasFailed = state.stage === 'failed';
  return (
    <Notice
      tone={hasFailed ? 'high' : 'warn'}
      role="alert"
      title={t`The import stopped before the end.`}
    >
      {hasFailed && <p>{failureText(i18n, state.error)}</p>}
      {counts} {t`Importing again is safe: nothing is added twice.`}
    </Notice>
  );
}
