import { useLingui } from '@lingui/react/macro';
import { CircleHelp, FileSpreadsheet } from 'lucide-react';
import { type ReactElement, useEffect, useRef, useState } from 'react';
import type { LogChoices } from '../../logs/choices';
import type { LogPlan } from '../../logs/plan-log';
import { LogError } from '../../logs/problems';
import { Button } from '../../ui/button';
import { useFarmStore } from '../../ui/farm-context';
import { Notice } from '../../ui/notice';
import { Spinner } from '../../ui/spinner';
import { FormActions } from '../forms/form';
import { ChoiceFields } from './choice-fields';
import { failureText, questionText } from './import-text';
import { LeftOut } from './left-out';
import { Preview } from './preview';
import { UploadStatus } from './upload-status';
import { usePlan } from './use-plan';
import { useUpload } from './use-upload';

export interface FileImportProps {
  deviceId: string;
  file: File;
  onClose(): void;
}

function Findings({ plan }: { plan: LogPlan }): ReactElement {
  const { i18n } = useLingui();
  const { questions, summary, series } = plan;
  if (questions.length > 0) {
    const texts = questions.map((question) => questionText(i18n, question));
    return (
      <Notice tone="warn" icon={CircleHelp}>
        {texts.map((text) => (
          <p key={text}>{text}</p>
        ))}
      </Notice>
    );
  }
  if (summary?.readings)
    return <Preview summary={summary} metrics={series.map(({ metric }) => metric)} />;
  return (
    <Notice tone="high" role="alert">
      {failureText(i18n, new LogError('no_readings'))}
    </Notice>
  );
}

/** One file's way: its preview and questions, then the progress, then the report. */
export function FileImport({ deviceId, file, onClose }: FileImportProps): ReactElement {
  const { t, i18n } = useLingui();
  const store = useFarmStore();
  const [choices, setChoices] = useState<LogChoices>({
    timeZone: store.summary.peek().data?.farm.timezone,
  });
  const { plan, error, sources, ...planned } = usePlan(file, choices);
  const { state: upload, start, stop } = useUpload(deviceId);
  const name = useRef<HTMLParagraphElement>(null);
  // The file may have been dropped far from here, and the button that chose it is gone.
  useEffect(() => name.current?.focus(), []);

  const isReading = planned.choices !== choices;
  const isSending = upload?.stage === 'sending';
  const isDone = upload?.stage === 'done';
  const isSettled = plan !== undefined && plan.questions.length === 0;
  const skipped = isDone ? upload.skipped : planned.skipped;

  return (
    <div className="form">
      <p ref={name} className="import-file" tabIndex={-1}>
        <FileSpreadsheet /> <bdi>{file.name}</bdi>
      </p>
      {error !== undefined && (
        <Notice tone="high" role="alert">
          {failureText(i18n, error)}
        </Notice>
      )}
      {plan && !isSending && !isDone && (
        <ChoiceFields plan={plan} sources={sources} choices={choices} onChange={setChoices} />
      )}
      {isReading && <Spinner label={t`Reading the file…`} />}
      {!isReading && plan && !isSending && !isDone && <Findings plan={plan} />}
      {upload && <UploadStatus state={upload} />}
      {!isReading && isSettled && !isSending && skipped && (
        <LeftOut plan={plan} skipped={skipped} />
      )}
      <FormActions>
        <Button onClick={isSending ? stop : onClose}>
          {isSending ? t`Stop` : t`Choose another file`}
        </Button>
        {plan && !isDone && (
          <Button
            variant="primary"
            busy={isSending}
            disabled={isReading || !isSettled || !plan.summary?.readings}
            onClick={() => start(plan)}
          >
            {t`Import`}
          </Button>
        )}
      </FormActions>
    </div>
  );
}
