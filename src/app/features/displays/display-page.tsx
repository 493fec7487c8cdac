import { useLingui } from '@lingui/react/macro';
import { ArrowLeft, MonitorOff } from 'lucide-react';
import type { ReactElement } from 'react';
import { Link, useLocation, useParams } from 'wouter';
import type { Display, DisplayChange } from '../../../domain/api/displays';
import { Card } from '../../../ui/card';
import { useFarmStore } from '../../../ui/farm-context';
import { StateMessage } from '../../../ui/state-message';
import { organisationPath } from '../../base/paths';
import { devicesFor, housesWith } from '../../kit/fields/house-picker';
import { SettingsForm } from '../../kit/forms/settings-form';
import { changedFields, useEdits } from '../../kit/forms/use-edits';
import { Loaded } from '../../kit/page/loaded';
import { Page } from '../../kit/page/page';
import { DisplayActions } from './display-actions';
import { DisplayPreview } from './display-preview';
import { type Identity, IdentityFields, isIdentityValid } from './identity-fields';
import { LastSeen } from './last-seen';
import { fromDraft, toDraft } from './settings-draft';
import { SettingsFields } from './settings-fields';
import { displayPath, useDisplays } from './use-displays';
import './displays.css';

function DisplayEditor({ display }: { display: Display }): ReactElement {
  const store = useFarmStore();
  const all = store.summary.value.data?.houses ?? [];
  const identity = useEdits<Identity>({
    name: display.name,
    houses: display.devices && housesWith(all, display.devices).map(({ id }) => id),
  });
  const draft = useEdits(toDraft(display.settings));
  const settings = fromDraft(draft.values);
  const isWall = display.organisation_id !== undefined;

  async function save(): Promise<boolean> {
    if (!settings || !isIdentityValid(identity.values)) return false;
    const changes = changedFields(display.settings, settings);
    const { name, houses } = identity.changes;
    const body: DisplayChange = {
      name,
      devices: houses && devicesFor(all, houses),
      settings: changes,
    };
    await store.client.request(displayPath(display), { method: 'PUT', body });
    await store.refresh();
    identity.settle();
    draft.settle();
    return true;
  }

  return (
    <div className="display-editor">
      {!isWall && <DisplayPreview houses={identity.values.houses} settings={settings} />}
      <Card>
        <SettingsForm onSave={save} isEdited={identity.isEdited || draft.isEdited}>
          <IdentityFields value={identity.values} isWall={isWall} onChange={identity.edit} />
          <SettingsFields draft={draft.values} isWall={isWall} onChange={draft.edit} />
        </SettingsForm>
      </Card>
    </div>
  );
}

export function DisplayPage(): ReactElement {
  const { t } = useLingui();
  const { id, organisation } = useParams();
  const list = organisation ? `${organisationPath(organisation)}?tab=walls` : '/displays';
  const [, navigate] = useLocation();
  const resource = useDisplays(organisation);
  const display = resource.data?.displays.find((each) => each.id === id);
  return (
    <Page
      title={display?.name ?? t`Displays`}
      actions={
        <>
          <Link className="button button-secondary" href={list}>
            <ArrowLeft className="mirrored" />
            {t`All displays`}
          </Link>
          {display && <DisplayActions display={display} onRevoked={() => navigate(list)} />}
        </>
      }
      details={display && <LastSeen display={display} />}
    >
      <Loaded resource={resource} failureTitle={t`Failed to load the displays`}>
        {() =>
          display ? (
            <DisplayEditor display={display} />
          ) : (
            <Card>
              <StateMessage icon={MonitorOff} title={t`There is no such display`}>
                {t`It may have been revoked.`}
              </StateMessage>
            </Card>
          )
        }
      </Loaded>
    </Page>
  );
}
