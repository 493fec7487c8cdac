import { plural } from '@lingui/core/macro';
import { useLingui } from '@lingui/react/macro';
import { Link2, MonitorUp, Plus, SlidersHorizontal } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import { Link, useSearchParams } from 'wouter';
import type { Display } from '../../../domain/api/displays';
import { Button } from '../../../ui/button';
import { Card } from '../../../ui/card';
import { useFarmStore } from '../../../ui/farm-context';
import { StateMessage } from '../../../ui/state-message';
import { housesWith } from '../../kit/fields/house-picker';
import { AddressField } from '../../kit/fields/server-address';
import { Loaded } from '../../kit/page/loaded';
import { Page } from '../../kit/page/page';
import { DisplayActions } from './display-actions';
import { LastSeen } from './last-seen';
import { LinkDialog, PairDialog } from './new-display-dialogs';
import { slideName } from './setting-names';
import { displayPath, useDisplays } from './use-displays';
import './displays.css';

function DisplayCard({ display }: { display: Display }): ReactElement {
  const { t, i18n } = useLingui();
  const all = useFarmStore().summary.value.data?.houses ?? [];
  const count = display.devices ? housesWith(all, display.devices).length : undefined;
  const isWall = display.organisation_id !== undefined;
  const houses =
    count === undefined
      ? t`Every house`
      : t({ message: plural(count, { one: '# house', other: '# houses' }) });
  return (
    <Card
      aria-label={display.name}
      title={<bdi>{display.name}</bdi>}
      subtitle={isWall ? t`All farms` : houses}
    >
      <LastSeen display={display} />
      <p className="displays-text">
        {display.settings.slides.map((kind) => slideName(i18n, kind, isWall)).join(' · ')}
      </p>
      <div className="display-actions">
        <Link className="button button-secondary" href={displayPath(display)}>
          <SlidersHorizontal />
          {isWall ? t`Edit` : t`Edit and preview`}
        </Link>
        <DisplayActions display={display} />
      </div>
    </Card>
  );
}

interface DisplayListProps {
  /** Gives this organisation's office walls, in place of the open farm's displays. */
  organisationId?: string;
  whenEmpty: string;
}

export function DisplayList({ organisationId, whenEmpty }: DisplayListProps): ReactElement {
  const { t } = useLingui();
  const resource = useDisplays(organisationId);
  return (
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
              {whenEmpty}
            </StateMessage>
          </Card>
        )
      }
    </Loaded>
  );
}

export function HowToPair(): ReactElement {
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
      <DisplayList
        whenEmpty={t`A display shows your houses and their alarms on a wall, day and night. It can only read.`}
      />
      <HowToPair />
      {code !== null && (
        <PairDialog scanned={code} onClose={() => setQuery({}, { replace: true })} />
      )}
      {isLinking && <LinkDialog onClose={() => setLinking(false)} />}
    </Page>
  );
}
