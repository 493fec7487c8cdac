import { useLingui } from '@lingui/react/macro';
import { Link2, MonitorUp, Plus } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import { useSearchParams } from 'wouter';
import { Button } from '../../../ui/button';
import { Card } from '../../../ui/card';
import { StateMessage } from '../../../ui/state-message';
import { AddressField } from '../../kit/fields/server-address';
import { Loaded } from '../../kit/page/loaded';
import { Page } from '../../kit/page/page';
import { DisplayCard } from './display-card';
import { LinkDialog } from './link-dialog';
import { PairDialog } from './pair-dialog';
import { useDisplays } from './use-displays';
import './displays.css';

function HowToPair(): ReactElement {
  const { t } = useLingui();
  return (
    <Card title={t`Put the houses on a TV`}>
      <p className="displays-text">
        {t`Open this address in the TV's browser. It shows a code: scan it, or enter it here.`}
      </p>
      <AddressField label={t`Address for the TV`} text={(server) => `${server}/kiosk`} />
    </Card>
  );
}

export function DisplaysPage(): ReactElement {
  const { t } = useLingui();
  const resource = useDisplays();
  // A screen's QR code leads here with its code in the address.
  const [query, setQuery] = useSearchParams();
  const code = query.get('code');
  const [isLinking, setLinking] = useState(false);
  const actions = (
    <>
      <Button icon={Link2} onClick={() => setLinking(true)}>{t`Make a link`}</Button>
      <Button
        variant="primary"
        icon={Plus}
        onClick={() => setQuery({ code: '' }, { replace: true })}
      >
        {t`Pair a TV`}
      </Button>
    </>
  );

  return (
    <Page title={t`Displays`} actions={actions}>
      <Loaded resource={resource} failureTitle={t`Failed to load the displays`}>
        {({ displays }) =>
          displays.length > 0 ? (
            <div className="displays-grid">
              {displays.map((display) => (
                <DisplayCard key={display.id} display={display} />
              ))}
            </div>
          ) : (
            <Card>
              <StateMessage icon={MonitorUp} tone="accent" title={t`No displays yet`}>
                {t`A display shows your houses and their alarms on a wall, day and night. It can only read.`}
              </StateMessage>
            </Card>
          )
        }
      </Loaded>
      <HowToPair />
      {code !== null && (
        <PairDialog scanned={code} onClose={() => setQuery({}, { replace: true })} />
      )}
      {isLinking && <LinkDialog onClose={() => setLinking(false)} />}
    </Page>
  );
}
