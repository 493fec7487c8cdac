import { useLingui } from '@lingui/react/macro';
import type { ReactElement } from 'react';
import { Link, useLocation } from 'wouter';
import type { OwnOrganisation, OwnOrganisations } from '../../../domain/api/organisations';
import { Card } from '../../../ui/card';
import { useFarmStore } from '../../../ui/farm-context';
import { TextField } from '../../../ui/text-field';
import { organisationPath } from '../../base/paths';
import { ActionError } from '../../kit/actions/failure-notice';
import { useAction } from '../../kit/actions/use-action';
import { Form, FormActions } from '../../kit/forms/form';
import { SaveButton } from '../../kit/forms/settings-form';
import { Loaded } from '../../kit/page/loaded';
import { Page } from '../../kit/page/page';
import { TermsLine } from '../team/terms';
import './organisations.css';

function NewOrganisation(): ReactElement {
  const { t } = useLingui();
  const { client } = useFarmStore();
  const [, navigate] = useLocation();
  const action = useAction();

  async function create(fields: FormData): Promise<void> {
    const request = { method: 'POST', body: { name: fields.get('name') } } as const;
    navigate(
      organisationPath((await client.request<OwnOrganisation>('/organisations', request)).id),
    );
  }

  return (
    <Card
      className="organisation-form"
      title={t`Start an organisation`}
      subtitle={t`For a company or a vet who looks after several farms. Owners join by one link, and your people get a role in all of their farms at once.`}
    >
      <Form onSubmit={(fields) => action.run(() => create(fields))}>
        <TextField
          label={t`Name`}
          name="name"
          dir="auto"
          maxLength={200}
          autoComplete="organization"
          required
        />
        <ActionError action={action} title={t`Operation failed`} />
        <FormActions>
          <SaveButton label={t`Start the organisation`} busy={action.busy} />
        </FormActions>
      </Form>
    </Card>
  );
}

export function OrganisationsPage(): ReactElement {
  const { t } = useLingui();
  const resource = useFarmStore().resource<OwnOrganisations>('/organisations').value;
  return (
    <Page title={t`Organisations`}>
      <Loaded resource={resource} failureTitle={t`Unable to Load Data`}>
        {({ organisations }) =>
          organisations.length > 0 && (
            <Card>
              <ul className="team-list">
                {organisations.map(({ id, name, role }) => (
                  <li key={id} className="team-row">
                    <Link className="team-who organisation-link" href={organisationPath(id)}>
                      <strong>
                        <bdi>{name}</bdi>
                      </strong>
                    </Link>
                    <TermsLine terms={{ role, ends_on: null }} />
                  </li>
                ))}
              </ul>
            </Card>
          )
        }
      </Loaded>
      <NewOrganisation />
    </Page>
  );
}
