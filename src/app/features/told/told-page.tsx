import { useLingui } from '@lingui/react/macro';
import type { ReactElement } from 'react';
import type { Contacts } from '../../../domain/api/contacts';
import type { DeliverySettings } from '../../../domain/api/notifications';
import { useFarmStore } from '../../../ui/farm-context';
import { Notice } from '../../../ui/notice';
import { useRole } from '../../base/access';
import { Loaded } from '../../kit/page/loaded';
import { Page } from '../../kit/page/page';
import { Section } from '../../kit/page/section';
import { PushSwitch } from '../notifications/push-switch';
import { AddContact } from './add-contact';
import { ContactRow } from './contact-row';
import { BasicSettings, LadderSettings, MorningSettings } from './told-settings';
import { SETTINGS_PATH, useContacts } from './use-contacts';
import './told.css';

function Sections(props: Contacts & { settings: DeliverySettings }): ReactElement {
  const { t } = useLingui();
  const isViewer = useRole() === 'viewer';
  return (
    <>
      <Section
        id="contacts"
        title={t`My contacts`}
        description={t`Where alarms reach you when the app is closed. Test each with the phone as you keep it at night.`}
      >
        <div className="form">
          {props.contacts.length > 0 && (
            <ul className="contacts">
              {props.contacts.map((contact) => (
                <ContactRow key={contact.id} contact={contact} />
              ))}
            </ul>
          )}
          {isViewer ? (
            <Notice>{t`A viewer is not told of this farm's alarms.`}</Notice>
          ) : (
            <AddContact {...props} />
          )}
          <BasicSettings {...props} />
          <p className="field-note">{t`Quiet hours, and which alarms you hear, are in the bell's Settings tab.`}</p>
        </div>
      </Section>
      {props.allowance && (
        <Section
          id="ladder"
          title={t`If I do not answer`}
          description={t`The free ways go at once. Then comes a text, and then a call, until someone acknowledges.`}
        >
          <LadderSettings {...props} />
        </Section>
      )}
      <Section
        id="morning"
        title={t`Morning message`}
        description={t`Each house's night: lowest, highest, water and alarms. If it does not come, an alarm would not either.`}
      >
        <MorningSettings {...props} />
      </Section>
      <Section id="push" title={t`Push`} description={t`Notifications from this browser.`}>
        <PushSwitch />
      </Section>
    </>
  );
}

export function ToldPage(): ReactElement {
  const { t } = useLingui();
  const listed = useContacts(({ contacts }) =>
    contacts.some(({ last }) => last?.status === 'sending'),
  );
  const stored = useFarmStore().resource<DeliverySettings>(SETTINGS_PATH).value;
  const failureTitle = t`Unable to Load Data`;
  return (
    <Page title={t`How I am told`}>
      <Loaded resource={listed} failureTitle={failureTitle}>
        {(contacts) => (
          <Loaded resource={stored} failureTitle={failureTitle}>
            {(settings) => <Sections {...contacts} settings={settings} />}
          </Loaded>
        )}
      </Loaded>
    </Page>
  );
}
