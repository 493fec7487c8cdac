import type { I18n, MessageDescriptor } from '@lingui/core';
import { msg } from '@lingui/core/macro';
import { useLingui } from '@lingui/react/macro';
import { History } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import type { Changes, LoggedChange } from '../../../domain/api/team';
import { LIMIT_METRICS } from '../../../domain/metrics/limits';
import { type AnyMetric, METRICS } from '../../../domain/metrics/metrics';
import type { ChangeField, ChangeValue, FieldChange } from '../../../domain/people/changes';
import { MINUTE_MS } from '../../../domain/time/durations';
import { durationText } from '../../../i18n/age-text';
import type { Formats } from '../../../i18n/formats';
import { isolateName } from '../../../i18n/isolate';
import { LANGUAGE_NAMES } from '../../../i18n/language';
import { metricLabel, quantityText, USE_NAMES } from '../../../i18n/metric-text';
import { formatNumber } from '../../../i18n/numbers';
import { Button } from '../../../ui/button';
import { Card } from '../../../ui/card';
import { useFarmStore, useFormats } from '../../../ui/farm-context';
import { StateMessage } from '../../../ui/state-message';
import { exactDuration } from '../../kit/fields/exact-duration';
import { FormActions } from '../../kit/forms/form';
import { Loaded } from '../../kit/page/loaded';
import {
  LANGUAGE_CHOICES,
  SLIDE_NAMES,
  TEXT_SIZE_NAMES,
  THEME_NAMES,
} from '../displays/setting-names';
import { ACTION_LABELS, BLANK_LABELS, FIELD_LABELS } from './change-labels';
import { ROLE_NAMES } from './role-text';
import { dayText } from './terms';

const METRIC_OF: Partial<Record<ChangeField, AnyMetric>> = {
  ...LIMIT_METRICS,
  frostBelow: 'temperature',
  below: 'temperature',
  above: 'temperature',
  riseDegrees: 'temperature',
  hotWeatherOffset: 'temperature',
  hotWeatherCeiling: 'temperature',
  temperatureOffset: 'temperature',
  humidityOffset: 'humidity',
  co2Offset: 'co2',
  ammoniaOffset: 'ammonia',
};

/** The fields whose values are codes. */
const CODE_NAMES: Partial<Record<ChangeField, Record<string, MessageDescriptor | string>>> = {
  role: ROLE_NAMES,
  use: USE_NAMES,
  mode: { stocked: msg`Stocked`, empty: msg`Empty`, paused: msg`Paused` },
  preset: {
    ross: msg`Ross`,
    cobb: msg`Cobb`,
    layers: msg`Layers`,
    turkeys: msg`Turkeys`,
    custom: msg`Own curve`,
  },
  kind: { display: msg`Display`, embed: msg`Embed`, issuer: msg`Issuer` },
  slides: SLIDE_NAMES,
  language: { ...LANGUAGE_CHOICES, ...LANGUAGE_NAMES },
  theme: THEME_NAMES,
  text_size: TEXT_SIZE_NAMES,
};

function numberText(i18n: I18n, field: ChangeField, n: number): string {
  const metric = METRIC_OF[field];
  if (metric) return quantityText(i18n, metric, formatNumber(n));
  if (field === 'riseMinutes') return durationText(i18n, n * MINUTE_MS);
  return field.endsWith('Seconds') ? exactDuration(i18n, n) : formatNumber(n);
}

function wordText(i18n: I18n, formats: Formats, field: ChangeField, word: string): string {
  const name = CODE_NAMES[field]?.[word];
  if (name) return typeof name === 'string' ? name : i18n._(name);
  const metric = field === 'notFitted' && METRICS.find((each) => each === word);
  if (metric) return metricLabel(i18n, metric);
  if (field.endsWith('_on')) return dayText(i18n, word);
  return /_(at|until)$/.test(field) ? formats.dateTime(Date.parse(word)) : isolateName(i18n, word);
}

function changeValueText(
  i18n: I18n,
  formats: Formats,
  field: ChangeField,
  value: ChangeValue,
): string {
  if (typeof value === 'number') return numberText(i18n, field, value);
  if (typeof value === 'boolean') return i18n._(value ? msg`On` : msg`Off`);
  if (value === null || value.length === 0) return i18n._(BLANK_LABELS[field] ?? msg`None`);
  const words = [value].flat().map((word) => wordText(i18n, formats, field, word));
  return words.join(i18n.locale === 'ar' ? '، ' : ', ');
}

function FieldLine({ change }: { change: FieldChange }): ReactElement {
  const { t, i18n } = useLingui();
  const formats = useFormats();
  const [before, after] = [change.from, change.to].map((value) =>
    value === undefined ? '' : changeValueText(i18n, formats, change.field, value),
  );
  return (
    <div>
      <dt>{i18n._(FIELD_LABELS[change.field])}</dt>
      <dd>{before && after ? t`from ${before} to ${after}` : before || after}</dd>
    </div>
  );
}

function ChangeRow({ change }: { change: LoggedChange }): ReactElement {
  const { i18n } = useLingui();
  const { action, subject, by, at, fields } = change;
  return (
    <li className="team-change">
      <div className="team-who">
        <strong>
          {i18n._(ACTION_LABELS[action])}
          {subject && (
            <>
              : <bdi>{subject}</bdi>
            </>
          )}
        </strong>
        <span className="team-details">
          <time dateTime={at}>{useFormats().dateTime(Date.parse(at))}</time>
          {by && <bdi>{by}</bdi>}
        </span>
      </div>
      {fields.length > 0 && (
        <dl className="team-fields">
          {fields.map((each) => (
            <FieldLine key={each.field} change={each} />
          ))}
        </dl>
      )}
    </li>
  );
}

function ChangeList({ changes }: Pick<Changes, 'changes'>): ReactElement {
  const { t } = useLingui();
  if (changes.length === 0) {
    return (
      <StateMessage icon={History} title={t`Nothing has been changed yet`}>
        {t`Changes to limits, flocks, members and tokens are listed here.`}
      </StateMessage>
    );
  }
  return (
    <ol className="team-list">
      {changes.map((change) => (
        <ChangeRow key={change.id} change={change} />
      ))}
    </ol>
  );
}

export function ChangesTab(): ReactElement {
  const { t } = useLingui();
  const [page, setPage] = useState(1);
  const resource = useFarmStore().resource<Changes>('/team/changes', { page }).value;
  const hasMore = resource.data?.has_more;
  return (
    <Card>
      <Loaded resource={resource} failureTitle={t`Unable to Load Data`}>
        {({ changes }) => <ChangeList changes={changes} />}
      </Loaded>
      {(page > 1 || hasMore) && (
        <FormActions>
          <Button disabled={page === 1} onClick={() => setPage(page - 1)}>{t`Newer`}</Button>
          <Button disabled={!hasMore} onClick={() => setPage(page + 1)}>{t`Older`}</Button>
        </FormActions>
      )}
    </Card>
  );
}
