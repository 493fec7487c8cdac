import { useLingui } from '@lingui/react/macro';
import { Warehouse, X } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import { Link } from 'wouter';
import type { Organisation } from '../../../domain/api/organisations';
import { answersAlarms } from '../../../domain/people/roles';
import { isolateName } from '../../../i18n/isolate';
import { Button } from '../../../ui/button';
import { Card } from '../../../ui/card';
import { Checkbox } from '../../../ui/checkbox';
import { useFarmStore } from '../../../ui/farm-context';
import { StateMessage } from '../../../ui/state-message';
import { inFarm } from '../../base/other-farms';
import { organisationPath } from '../../base/paths';
import { ActionError } from '../../kit/actions/failure-notice';
import { useAction } from '../../kit/actions/use-action';
import { RemoveButton } from '../../kit/dialogs/remove-button';
import { InviteButton, OpenLinks } from './links';

export function FarmsTab({ organisation }: { organisation: Organisation }): ReactElement {
  const { t, i18n } = useLingui();
  const store = useFarmStore();
  const action = useAction();
  const { farms, role } = organisation;
  const path = organisationPath(organisation.id);
  const [saving, setSaving] = useState<string[]>();
  const wanted = saving ?? farms.flatMap(({ id, wants_alarms }) => (wants_alarms ? id : []));
  const mayAsk = answersAlarms(role) && farms.length > 0;
  const wantsAll = wanted.length === farms.length;

  function want(ids: string[]): void {
    void action.run(async () => {
      setSaving(ids);
      const request = store.client.request(`${path}/alarms`, {
        method: 'PUT',
        body: { farms: ids },
      });
      await request.then(store.refresh).finally(() => setSaving(undefined));
    });
  }

  const tools = (
    <div className="organisation-tools">
      {mayAsk && (
        <Button onClick={() => want(wantsAll ? [] : farms.map(({ id }) => id))}>
          {wantsAll ? t`Send me none` : t`Send me all`}
        </Button>
      )}
      <InviteButton organisation={organisation} isForFarms />
    </div>
  );

  return (
    <div className="page">
      <ActionError action={action} title={t`Error saving settings`} />
      <Card
        title={t`Farms`}
        subtitle={mayAsk && t`You are sent a farm's alarms only if you ask here, or it lists you.`}
        aside={tools}
      >
        {farms.length === 0 && (
          <StateMessage icon={Warehouse} title={t`No farms yet`}>
            {t`A farm joins when its owner opens an invitation link. To add your own farm, open the link yourself.`}
          </StateMessage>
        )}
        <ul className="team-list">
          {farms.map(({ id, name: plain, owner, is_told_anyway }) => {
            const name = isolateName(i18n, plain);
            return (
              <li key={id} className="team-row">
                <div className="team-who">
                  <strong>
                    <Link className="organisation-link" href={inFarm('/', id)}>
                      {name}
                    </Link>
                  </strong>
                  <span className="team-details">
                    <bdi>{owner}</bdi>
                  </span>
                </div>
                <div className="team-badges">
                  {mayAsk && (
                    <Checkbox
                      label={
                        <>
                          {t`Send me its alarms`}
                          <span className="visually-hidden">: {name}</span>
                        </>
                      }
                      hint={is_told_anyway && t`You are in its team, or on its list.`}
                      checked={is_told_anyway || wanted.includes(id)}
                      disabled={is_told_anyway}
                      onChange={(isOn) =>
                        want(isOn ? [...wanted, id] : wanted.filter((other) => other !== id))
                      }
                    />
                  )}
                </div>
                <div className="team-actions">
                  {role === 'manager' && (
                    <RemoveButton
                      icon={X}
                      title={t`Remove ${name}`}
                      confirmLabel={t`Remove`}
                      path={`${path}/farms/${id}`}
                    >
                      <p>{t`Your people and office walls lose access to it at once. The farm keeps all of its data.`}</p>
                    </RemoveButton>
                  )}
                </div>
              </li>
            );
          })}
        </ul>
      </Card>
      <OpenLinks organisation={organisation} isForFarms />
    </div>
  );
}
