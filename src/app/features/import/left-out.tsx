import { plural } from '@lingui/core/macro';
import { useLingui } from '@lingui/react/macro';
import { Download } from 'lucide-react';
import type { ReactElement } from 'react';
import { isolateName, isolateNumber } from '../../../i18n/isolate';
import type { LogPlan } from '../../../logs/plan-log';
import { Button } from '../../../ui/button';
import { saveFile } from '../../../ui/save-file';
import { problemText } from './import-text';
import { runsText, type Skipped, type SkippedGroup } from './skipped';

const SHOWN_RUNS = 12;

interface LeftOutProps {
  plan: LogPlan;
  skipped: Skipped;
}

/** Every sheet, column and line that is not imported. Long lists of lines go into a file. */
export function LeftOut({ plan, skipped }: LeftOutProps): ReactElement | null {
  const { t, i18n } = useLingui();
  const groups = [...skipped.values()];
  const foreign = plan.summary?.foreignRows ?? 0;
  const listed = (names: string[]): string =>
    names.map((name) => isolateName(i18n, name)).join('\n');

  const linesText = (count: number): string =>
    t`${plural(count, { one: '# line', other: '# lines' })}`;

  function describe({ first, count, runs }: SkippedGroup, maxRuns: number): string[] {
    const amount =
      first.lost === 'line'
        ? linesText(count)
        : t`${plural(count, { one: '# value', other: '# values' })}`;
    const lines = isolateNumber(
      i18n,
      runsText(runs.slice(0, maxRuns)) + (runs.length > maxRuns ? ', …' : ''),
    );
    const example = isolateName(i18n, first.text ?? '');
    const where = first.text ? t`Lines: ${lines}. The first has “${example}”.` : t`Lines: ${lines}`;
    return [`${problemText(i18n, first)} (${amount})`, where];
  }

  const entries = (maxRuns: number): string[][] =>
    [
      [t`Sheets`, listed(plan.unusedSheets)],
      [t`Columns`, listed(plan.unusedColumns)],
      [t`Other devices or quantities`, foreign > 0 ? linesText(foreign) : ''],
      ...groups.map((group) => describe(group, maxRuns)),
    ].filter(([, detail]) => detail);

  function saveReport(): void {
    const text = entries(Number.POSITIVE_INFINITY)
      .map((entry) => entry.join('\r\n'))
      .join('\r\n\r\n');
    saveFile(new Blob([text], { type: 'text/plain;charset=utf-8' }), 'import-report.txt');
  }

  const shown = entries(SHOWN_RUNS);
  if (shown.length === 0) return null;
  return (
    <div className="import-part">
      <h3>{t`Not imported`}</h3>
      <dl className="import-left-out">
        {shown.map(([what, detail]) => (
          <div key={what}>
            <dt>{what}</dt>
            <dd className="import-muted">{detail}</dd>
          </div>
        ))}
      </dl>
      {groups.some(({ runs }) => runs.length > SHOWN_RUNS) && (
        <Button icon={Download} onClick={saveReport}>{t`Save the full list`}</Button>
      )}
    </div>
  );
}
