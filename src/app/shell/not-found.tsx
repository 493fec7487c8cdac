import { useLingui } from '@lingui/react/macro';
import { Signpost } from 'lucide-react';
import type { ReactElement } from 'react';
import { Link } from 'wouter';
import { Card } from '../../ui/card';
import { StateMessage } from '../../ui/state-message';
import { Page } from '../kit/page/page';

export function NotFound(): ReactElement {
  const { t } = useLingui();
  const home = <Link href="/" className="button button-primary">{t`Go to the dashboard`}</Link>;
  return (
    <Page title={t`Page not found`}>
      <Card>
        <StateMessage icon={Signpost} title={t`There is nothing at this address.`} actions={home} />
      </Card>
    </Page>
  );
}
