import { useLingui } from '@lingui/react/macro';
import { Building2, Link2, Plus } from 'lucide-react';
import { type ReactElement, useEffect, useRef, useState } from 'react';
import { useLocation, useParams, useSearchParams } from 'wouter';
import type { Organisation } from '../../../domain/api/organisations';
import { isolateName } from '../../../i18n/isolate';
import { farmsIn } from '../../../store/overview-client';
import { Button } from '../../../ui/button';
import { Card } from '../../../ui/card';
import { useFarmStore } from '../../../ui/farm-context';
import { Select } from '../../../ui/select';
import { StateMessage } from '../../../ui/state-message';
import { Tabs } from '../../../ui/tabs';
import { TextField } from '../../../ui/text-field';
import { useApp } from '../../base/app-context';
import { organisationPath } from '../../base/paths';
import { RemoveButton } from '../../kit/dialogs/remove-button';
import { useTimeZoneOptions } from '../../kit/fields/time-zones';
import { FormRow } from '../../kit/forms/form';
import { SettingsForm } from '../../kit/forms/settings-form';
import { useEdits } from '../../kit/forms/use-edits';
import { Loaded } from '../../kit/page/loaded';
import { Page } from '../../kit/page/page';
import { DisplayList, HowToPair } from '../displays/displays-page';
import { LinkDialog, PairDialog } from '../displays/new-display-dialogs';
import { FarmsTab } from './farms-tab';
import { PeopleTab } from './people-tab';
import './organisations.css';

interface TabProps {
  organisation: Organisation;
}

function WallsTab({ organisation: { id } }: TabProps): ReactElement {
  const { t } = useLingui();
  const [dialog, setDialog] = useState<'pair' | 'link' | null>(null);
  const close = (): void => setDialog(null);
  return (
    <div className="page">
      <div className="organisation-tools">
        <Button
          variant="primary"
          icon={Plus}
          onClick={() => setDialog('pair')}
        >{t`Pair a TV`}</Button>
        <Button icon={Link2} onClick={() => setDialog('link')}>{t`Make a link`}</Button>
      </div>
      <DisplayList
        organisationId={id}
        whenEmpty={t`An office wall shows every farm, and any farm's critical alarm takes it over. It can only read.`}
      />
      <HowToPair />
      {dialog === 'pair' && <PairDialog scanned="" organisationId={id} onClose={close} />}
      {dialog === 'link' && <LinkDialog organisationId={id} onClose={close} />}
    </div>
  );
}

function NameForm({ organisation }: TabProps): ReactElement {
  const { t } = useLingui();
  const store = useFarmStore();
  const { values, changes: body, isEdited, edit, settle } = useEdits(organisation);
  const { name, timezone } = values;
  const zones = useTimeZoneOptions(timezone);

  async function save(): Promise<void> {
    await store.client.request(organisationPath(organisation.id), { method: 'PUT', body });
    await store.refresh();
    settle();
  }

  return (
    <Card className="organisation-form">
      <SettingsForm onSave={save} isEdited={isEdited}>
        <FormRow>
          <TextField
            label={t`Name`}
            name="name"
            dir="auto"
            value={name}
            onChange={(event) => edit({ name: event.target.value })}
            maxLength={200}
            required
          />
          <Select
            label={t`Time zone`}
            value={timezone}
            options={zones}
            onChange={(chosen) => edit({ timezone: chosen })}
          />
        </FormRow>
      </SettingsForm>
    </Card>
  );
}

function SettingsTab({ organisation }: TabProps): ReactElement {
  const { t, i18n } = useLingui();
  const [, navigate] = useLocation();
  const userId = useApp().session.current.value?.user.userId;
  const name = isolateName(i18n, organisation.name);
  const path = organisationPath(organisation.id);
  const isManager = organisation.role === 'manager';
  const goBack = (): void => navigate('/organisations');
  return (
    <div className="page">
      {isManager && <NameForm organisation={organisation} />}
      <div className="organisation-tools">
        <RemoveButton
          title={t`Leave ${name}`}
          confirmLabel={t`Leave`}
          path={`${path}/people/${userId}`}
          onRemoved={goBack}
        >
          <p>{t`You will no longer see its farms or be told of their alarms. Coming back takes a new invitation.`}</p>
        </RemoveButton>
        {isManager && (
          <RemoveButton
            title={t`Delete ${name}`}
            confirmLabel={t`Delete`}
            path={path}
            onRemoved={goBack}
          >
            <p>{t`Its people and office walls lose access at once. Each farm keeps all of its data.`}</p>
          </RemoveButton>
        )}
      </div>
    </div>
  );
}

const TABS = { farms: FarmsTab, people: PeopleTab, walls: WallsTab, settings: SettingsTab };

function OrganisationTabs({ organisation }: TabProps): ReactElement {
  const { t } = useLingui();
  const [search, setSearch] = useSearchParams();
  const all: { value: keyof typeof TABS; label: string }[] = [
    { value: 'farms', label: t`Farms` },
    { value: 'people', label: t`People` },
    { value: 'walls', label: t`Office walls` },
    { value: 'settings', label: t`Settings` },
  ];
  const tabs = all.filter(({ value }) => value !== 'walls' || organisation.role === 'manager');
  const tab = tabs.find(({ value }) => value === search.get('tab'))?.value ?? 'farms';
  const Tab = TABS[tab];
  return (
    <Tabs
      label={t`Organisation`}
      value={tab}
      tabs={tabs}
      onChange={(chosen) => setSearch({ tab: chosen })}
    >
      <Tab organisation={organisation} />
    </Tabs>
  );
}

/** The open farm's summary does not change when another farm joins or leaves. The overview does. */
function useJoiningFarms(): void {
  const store = useFarmStore();
  const overview = useApp().session.current.value?.overview.summary.value.data;
  const ids = farmsIn(overview)
    ?.map(({ id }) => id)
    .sort()
    .join();
  const before = useRef(ids);
  useEffect(() => {
    if (before.current !== undefined && before.current !== ids) void store.refresh();
    before.current = ids;
  }, [ids, store]);
}

export function OrganisationPage(): ReactElement {
  const { t } = useLingui();
  const { id = '' } = useParams();
  const resource = useFarmStore().resource<Organisation>(organisationPath(id)).value;
  useJoiningFarms();
  if (resource.error?.code === 'not_found') {
    return (
      <Page title={t`Organisation`}>
        <Card>
          <StateMessage icon={Building2} title={t`You are not in this organisation`} />
        </Card>
      </Page>
    );
  }
  return (
    <Page title={resource.data?.name ?? t`Organisation`}>
      <Loaded resource={resource} failureTitle={t`Unable to Load Data`}>
        {(organisation) => <OrganisationTabs organisation={organisation} />}
      </Loaded>
    </Page>
  );
}
