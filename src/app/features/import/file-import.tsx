import { plural } from '@lingui/core/macro';
import { useLingui } from '@lingui/react/macro';
import { CircleHelp, FileSpreadsheet } from 'lucide-react';
import { type ReactElement, useEffect, useRef, useState } from 'react';
import { judgeReading } from '../../../domain/metrics/faults';
import type { Metric } from '../../../domain/metrics/metrics';
import { isolateName } from '../../../i18n/isolate';
import { metricLabel, quantityText } from '../../../i18n/metric-text';
import { formatNumber, formatValue } from '../../../i18n/numbers';
import type { LogSummary } from '../../../logs/check-rows';
import type { LogChoices } from '../../../logs/columns/choices';
import { LogError } from '../../../logs/files/problems';
import type { LogPlan } from '../../../logs/plan-log';
import type { LogReading } from '../../../logs/read-log';
import { Button } from '../../../ui/button';
import { useFarmStore, useFormats } from '../../../ui/farm-context';
import { Notice } from '../../../ui/notice';
import { Select } from '../../../ui/select';
import { Spinner } from '../../../ui/spinner';
import { Table } from '../../../ui/table';
import { FormActions } from '../../kit/forms/form';
import { ChoiceFields } from './choice-fields';
import { failureText, questionText } from './import-text';
import { LeftOut } from './left-out';
import { usePlan } from './use-plan';
import { type UploadState, useUpload } from './use-upload';

interface PreviewProps {
  summary: LogSummary;
  series: LogPlan['series'];
}

/** The first readings as they will be stored, and the span of them all. */
function Preview({ summary, series }: PreviewProps): ReactElement {
  const { t, i18n } = useLingui();
  const formats = useFormats();
  const count = summary.readings;
  const from = formats.dateTime(summary.from);
  const to = formats.dateTime(summary.to);

  const probes = summary.first.flatMap(({ sensors = {} }) => Object.entries(sensors));
  const columns = series.flatMap(({ metric, probe }) => {
    const keys = probe ? [probe] : probes.flatMap(([key, own]) => (metric in own ? key : []));
    return (keys.length > 0 ? [...new Set(keys)] : ['']).map((key) => ({ metric, key }));
  });

  function valueText({ at, values, sensors }: LogReading, metric: Metric, key: string): string {
    const own = key ? sensors?.[key] : values;
    const value = judgeReading(at, own ?? {}, null).values[metric]?.value;
    if (value === undefined) return '–';
    return value === null
      ? t`Sensor Failed`
      : quantityText(i18n, metric, formatValue(metric, value));
  }

  return (
    <div className="import-part">
      <h3>{t`${plural(count, { one: '# reading', other: '# readings' })}`}</h3>
      <p className="import-muted">{t`From ${from} to ${to}, on the farm's clock.`}</p>
      <Table
        label={t`The first readings`}
        headings={[
          t`Line`,
          t`Date and time`,
          ...columns.map(({ metric, key }) =>
            [metricLabel(i18n, metric), key && isolateName(i18n, key)].filter(Boolean).join(' · '),
          ),
        ]}
      >
        <tbody className="import-readings">
          {summary.first.map((reading) => (
            <tr key={reading.line}>
              <td className="import-muted">{reading.line}</td>
              <td>{formats.dateTime(reading.at)}</td>
              {columns.map(({ metric, key }) => (
                <td key={metric + key}>{valueText(reading, metric, key)}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </Table>
      {series.some(({ isRatio }) => isRatio) && (
        <p className="import-muted">{t`The file gives humidity as a ratio. It is stored as a percentage.`}</p>
      )}
    </div>
  );
}

function UploadStatus({ state }: { state: UploadState }): ReactElement {
  const { t, i18n } = useLingui();
  const added = formatNumber(state.accepted);
  const known = formatNumber(state.duplicates);
  const differing = formatNumber(state.differing);
  const counts = t`Readings added: ${added}. Already there: ${known}.`;

  if (state.stage === 'sending') {
    return (
      <div className="import-part" data-unsaved={t`Leaving stops the import. Leave anyway?`}>
        <progress className="import-progress" aria-label={t`Importing`} value={state.share} />
        <p className="import-muted">
          {counts} {t`Keep this page open.`}
        </p>
      </div>
    );
  }
  if (state.stage === 'done') {
    return (
      <Notice tone={state.differing > 0 ? 'warn' : 'ok'} title={t`Import finished.`}>
        <p>{counts}</p>
        {state.differing > 0 && (
          <p>{t`Readings that differ from the stored values, which were kept: ${differing}. If an earlier import was wrong, undo it below and import this file again.`}</p>
        )}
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

interface FileImportProps {
  deviceId: string;
  file: File;
  /** The file that waits for its turn. */
  next?: File;
  /** How many imports have been undone. */
  undos: number;
  onBusy(isSending: boolean): void;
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
  if (summary?.readings) return <Preview summary={summary} series={series} />;
  return (
    <Notice tone="high" role="alert">
      {failureText(i18n, new LogError('no_readings'))}
    </Notice>
  );
}

interface SensorChoiceProps {
  deviceId: string;
  value: string;
  onChange(key: string): void;
}

/** Asked only of a device with several sensors of one metric. */
function SensorChoice({ deviceId, value, onChange }: SensorChoiceProps): ReactElement | null {
  const { t } = useLingui();
  const summary = useFarmStore().summary.peek().data;
  const own = summary?.latest_readings.find(({ id, device_id }) =>
    [id, device_id].includes(deviceId),
  );
  const sensors =
    summary?.houses
      .flatMap((house) => house.sensors)
      .filter(({ device_id }) => device_id === own?.device_id) ?? [];
  const rivals = sensors.filter(({ id, metric }) =>
    sensors.some((other) => other.metric === metric && other.id !== id),
  );
  const labels = new Map(rivals.flatMap(({ key, label }) => (key ? [[key, label ?? key]] : [])));
  if (labels.size === 0) return null;
  const options = [...labels].map(([key, label]) => ({ value: key, label }));
  return (
    <Select
      label={t`Import into`}
      value={value}
      options={[{ value: '', label: t`The first sensor of each kind` }, ...options]}
      onChange={onChange}
    />
  );
}

/** One file's way: its preview and questions, then the progress, then the report. */
export function FileImport({
  deviceId,
  file,
  next,
  undos,
  onBusy,
  onClose,
}: FileImportProps): ReactElement {
  const { t, i18n } = useLingui();
  const store = useFarmStore();
  const [choices, setChoices] = useState<LogChoices>({
    timeZone: store.summary.peek().data?.farm.timezone,
  });
  const { plan, error, sources, ...planned } = usePlan(file, choices);
  const { state: upload, start, stop, forget } = useUpload(deviceId, file);
  // After an undo the report is no longer true, and the file can be imported with other choices.
  useEffect(() => void (undos > 0 && forget()), [undos, forget]);
  const name = useRef<HTMLParagraphElement>(null);
  // The file may have been dropped far from here, and the button that chose it is gone.
  useEffect(() => name.current?.focus(), []);

  const isReading = planned.choices !== choices;
  const isSending = upload?.stage === 'sending';
  useEffect(() => onBusy(isSending), [onBusy, isSending]);
  const isDone = upload?.stage === 'done';
  const isSettled = plan !== undefined && plan.questions.length === 0;
  const nextName = isolateName(i18n, next?.name ?? '');
  const skipped = isDone ? upload.skipped : planned.skipped;

  // On a phone the choices fill the screen. Changing one must not scroll away from it.
  const outcome = useRef<HTMLDivElement>(null);
  const hasPlan = plan !== undefined;
  useEffect(() => {
    if (hasPlan) outcome.current?.scrollIntoView({ block: 'nearest' });
  }, [hasPlan]);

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
        <>
          <ChoiceFields plan={plan} sources={sources} choices={choices} onChange={setChoices} />
          <SensorChoice
            deviceId={deviceId}
            value={choices.sensor ?? ''}
            onChange={(sensor) => setChoices({ ...choices, sensor })}
          />
        </>
      )}
      {isReading && <Spinner label={t`Reading the file…`} />}
      {!isReading && plan && !isSending && !isDone && (
        <div ref={outcome} className="import-outcome">
          <Findings plan={plan} />
        </div>
      )}
      {upload && <UploadStatus state={upload} />}
      {!isReading && isSettled && !isSending && skipped && (
        <LeftOut plan={plan} skipped={skipped} />
      )}
      {next && <p className="import-muted">{t`Waiting: ${nextName}`}</p>}
      <FormActions>
        <Button onClick={isSending ? stop : onClose}>
          {isSending ? t`Stop` : next ? t`Next file` : t`Choose another file`}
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
