import { useLingui } from '@lingui/react/macro';
import { UserPlus } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import { useSearchParams } from 'wouter';
import type { Team } from '../../../domain/api/team';
import { Button } from '../../../ui/button';
import { useFarmStore } from '../../../ui/farm-context';
import { Tabs } from '../../../ui/tabs';
import { Loaded } from '../../kit/page/loaded';
import { Page } from '../../kit/page/page';
import { ChangesTab } from './changes-tab';
import { EscalationTab } from './escalation-tab';
import { InviteDialog } from './invite-dialog';
import { PeopleTab } from './people-tab';
import './team.css';

const TABS = ['people', 'escalation', 'changes'] as const;

export function TeamPage(): ReactElement {
  const { t } = useLingui();
  const [search, setSearch] = useSearchParams();
  const [isInviting, setInviting] = useState(false);
  const tab = TABS.find((name) => name === search.get('tab')) ?? 'people';
  const resource = useFarmStore().resource<Team>('/team').value;
  const invite = (
    <Button
      variant="primary"
      icon={UserPlus}
      onClick={() => setInviting(true)}
    >{t`Invite someone`}</Button>
  );

  return (
    <Page title={t`Team`} actions={invite}>
      <Tabs
        label={t`Team`}
        value={tab}
        onChange={(chosen) => setSearch({ tab: chosen })}
        tabs={[
          { value: 'people', label: t`People` },
          { value: 'escalation', label: t`Escalation` },
          { value: 'changes', label: t`Change log` },
        ]}
      >
        {tab === 'changes' ? (
          <ChangesTab />
        ) : (
          <Loaded resource={resource} failureTitle={t`Unable to Load Data`}>
            {(team) =>
              tab === 'people' ? <PeopleTab team={team} /> : <EscalationTab team={team} />
            }
          </Loaded>
        )}
      </Tabs>
      {isInviting && <InviteDialog onClose={() => setInviting(false)} />}
    </Page>
  );
}
