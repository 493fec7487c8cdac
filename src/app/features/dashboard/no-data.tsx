import { useLingui } from '@lingui/react/macro';
import { Inbox } from 'lucide-react';
import type { ReactElement } from 'react';
import { Card } from '../../../ui/card';
import { StateMessage } from '../../../ui/state-message';

/** The server has answered, so neither it nor its database is named as a cause. */
export function NoData(): ReactElement {
  const { t } = useLingui();
  return (
    <Card>
      <StateMessage icon={Inbox} title={t`Unable to Load Data`}>
        {t`There are no readings, because this farm has no device yet.`}
      </StateMessage>
    </Card>
  );
}
