import { useLingui } from '@lingui/react/macro';
import { History } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import type { Changes, LoggedChange } from '../../../domain/api/team';
import type { FieldChange } from '../../../domain/people/changes';
import { Button } from '../../../ui/button';
import { Card } from '../../../ui/card';
import { useFarmStore, useFormats } from '../../../ui/farm-context';
import { StateMessage } from '../../../ui/state-message';
import { FormActions } from '../../kit/forms/form';
import { Loaded } from '../../kit/page/loaded';
import { ACTION_LABELS, FIELD_LABELS } from './change-labels';
import { changeValueText } from './change-value-text';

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
