import { useLingui } from '@lingui/react/macro';
import { ArrowLeft, MonitorOff } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import { Link, useLocation, useParams } from 'wouter';
import type { Display, DisplayChange } from '../../../domain/api/displays';
import { ApiError } from '../../../store/http/api-error';
import { Card } from '../../../ui/card';
import { useFarmStore } from '../../../ui/farm-context';
import { StateMessage } from '../../../ui/state-message';
import { SettingsForm } from '../../kit/forms/settings-form';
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
  const [identity, setIdentity] = useState<Identity>({
    name: display.name,
    devices: display.devices,
  });
  const [draft, setDraft] = useState(toDraft(display.settings));
  const settings = fromDraft(draft);

  async function save(): Promise<void> {
    if (!settings || !isIdentityValid(identity)) {
      throw new ApiError(0, 'invalid_input', 'A field is not valid');
    }
    const body: DisplayChange = { ...identity, settings };
    await store.client.request(displayPath(display), { method: 'PUT', body });
    await store.refresh();
  }

  return (
    <div className="display-editor">
      <DisplayPreview devices={identity.devices} settings={settings} />
      <Card>
        <SettingsForm onSave={save}>
          <IdentityFields value={identity} onChange={setIdentity} />
          <SettingsFields draft={draft} onChange={(change) => setDraft({ ...draft, ...change })} />
        </SettingsForm>
      </Card>
    </div>
  );
}

export function DisplayPage(): ReactElement {
  const { t } = useLingui();
  const { id } = useParams();
  const [, navigate] = useLocation();
  const resource = useDisplays();
  const display = resource.data?.displays.find((each) => each.id === id);
  return (
    <Page
      title={display?.name ?? t`Displays`}
      actions={
        <>
          <Link className="button button-secondary" href="/displays">
            <ArrowLeft className="mirrored" />
            {t`All displays`}
          </Link>
          {display && <DisplayActions display={display} onRevoked={() => navigate('/displays')} />}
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
