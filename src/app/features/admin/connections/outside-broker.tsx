import { useLingui } from '@lingui/react/macro';
import { Plus, Unplug, Wifi, WifiOff } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import type { MqttOverview } from '../../../../domain/api/connecting';
import { Badge } from '../../../../ui/badge';
import { Button } from '../../../../ui/button';
import { Card } from '../../../../ui/card';
import { Notice } from '../../../../ui/notice';
import { StateMessage } from '../../../../ui/state-message';
import { BindingDialog } from './binding-dialog';
import { BindingTable } from './binding-table';

export interface OutsideBrokerProps {
  overview: MqttOverview;
  /** False while what is shown may be old. */
  isCurrent: boolean;
}

export function OutsideBroker({ overview, isCurrent }: OutsideBrokerProps): ReactElement {
  const { t } = useLingui();
  const [isAdding, setAdding] = useState(false);
  const { outside, bindings } = overview;
  const state = outside?.connected ? (
    <Badge tone={isCurrent ? 'ok' : 'unknown'} icon={Wifi}>{t`Connected`}</Badge>
  ) : (
    <Badge tone="high" icon={WifiOff}>{t`Disconnected`}</Badge>
  );
  const controls = (
    <>
      {state}
      <Button
        variant="primary"
        icon={Plus}
        onClick={() => setAdding(true)}
      >{t`Bind a topic`}</Button>
    </>
  );

  return (
    <Card
      title={t`Outside MQTT broker`}
      subtitle={
        outside ? (
          <bdi dir="ltr">{outside.address}</bdi>
        ) : (
          t`Start the server with FARM_MQTT_URL to take readings from a broker that you already run.`
        )
      }
      aside={outside ? controls : <Badge>{t`Not set up`}</Badge>}
    >
      {outside?.failure && (
        <Notice tone="warn" title={t`Last failure:`}>
          <bdi>{outside.failure}</bdi>
        </Notice>
      )}
      {bindings.length > 0 && <BindingTable bindings={bindings} isCurrent={isCurrent} />}
      {outside && bindings.length === 0 && (
        <StateMessage icon={Unplug} title={t`No topics are bound yet`}>
          {t`Messages on a bound topic become one device's readings.`}
        </StateMessage>
      )}
      {isAdding && <BindingDialog onClose={() => setAdding(false)} />}
    </Card>
  );
}
