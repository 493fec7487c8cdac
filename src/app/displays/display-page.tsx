import { useLingui } from '@lingui/react/macro';
import { MonitorOff } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import { Link, useLocation, useParams } from 'wouter';
import type { Display, DisplayChange } from '../../domain/api/displays';
import { Button } from '../../ui/button';
import { Card } from '../../ui/card';
import { useFarmStore } from '../../ui/farm-context';
import { StateMessage } from '../../ui/state-message';
import { useApp } from '../app-context';
import { ActionError, Form, FormActions } from '../forms/form';
import { Loaded } from '../forms/loaded';
import { useAction } from '../forms/use-action';
import { Page } from '../shell/page';
import { DisplayActions } from './display-actions';
import { DisplayPreview } from './display-preview';
import { type Identity, IdentityFields, isIdentityValid } from './identity-fields';
import { LastSeen } from './last-seen';
import { fromDraft, toDraft } from './settings-draft';
import { SettingsFields } from './settings-fields';
import { displayPath, useDisplays } from './use-displays';
import './displays.css';

function DisplayEditor({ display }: { display: Display }): ReactElement {
  const { t } = useLingui();
  const store = useFarmStore();
  const { toasts } = useApp();
  const action = useAction();
  const [identity, setIdentity] = useState<Identity>({
    name: display.name,
    devices: display.devices,
  });
  const [draft, setDraft] = useState(toDraft(display.settings));
  const settings = fromDraft(draft);

  function save(): void {
    if (!settings || !isIdentityValid(identity)) {
      toasts.add(t`Nothing was saved. Correct the marked fields.`, 'warning');
      return;
    }
    const body: DisplayChange = { ...identity, settings };
    void action.run(async () => {
      await store.client.request(displayPath(display), { method: 'PUT', body });
      toasts.add(t`Settings saved!`, 'success');
      await store.refresh();
    });
  }

  return (
    <div className="display-editor">
      <DisplayPreview devices={identity.devices} settings={settings} />
      <Card>
        <Form onSubmit={save}>
          <IdentityFields value={identity} onChange={setIdentity} />
          <SettingsFields draft={draft} onChange={(change) => setDraft({ ...draft, ...change })} />
          <ActionError action={action} title={t`Error saving settings`} />
          <FormActions>
            <Button type="submit" variant="primary" busy={action.busy}>
              {action.busy ? t`Saving...` : t`Save`}
            </Button>
          </FormActions>
        </Form>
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
        display && <DisplayActions display={display} onRevoked={() => navigate('/displays')} />
      }
      details={
        <>
          <Link className="displays-back" href="/displays">{t`All displays`}</Link>
          {display && <LastSeen display={display} />}
        </>
      }
    >
      <Loaded resource={resource} failureTitle={t`Failed to load the displays`}>
        {() =>
          display ? (
            <DisplayEditor display={display} />
          ) : (
            <StateMessage icon={MonitorOff} title={t`There is no such display`}>
              {t`It may have been revoked.`}
            </StateMessage>
          )
        }
      </Loaded>
    </Page>
  );
}
