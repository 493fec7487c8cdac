import type { MessageDescriptor } from '@lingui/core';
import { msg } from '@lingui/core/macro';
import { useLingui } from '@lingui/react/macro';
import { Clock, LifeBuoy, type LucideIcon, Package, Wifi, WifiOff, Wrench } from 'lucide-react';
import type { ReactElement } from 'react';
import { useLocation } from 'wouter';
import type { Fleet, FleetFilter } from '../../../../domain/api/fleet';
import { FLEET_STATES, type FleetState } from '../../../../domain/codes/fleet';
import { isolateName } from '../../../../i18n/isolate';
import { formatNumber } from '../../../../i18n/numbers';
import { Button } from '../../../../ui/button';
import { useFormats } from '../../../../ui/farm-context';
import { Notice } from '../../../../ui/notice';
import { Select } from '../../../../ui/select';
import type { Tone } from '../../../../ui/tone';
import { useApp } from '../../../base/app-context';

export const STATE_LOOKS: Record<
  FleetState,
  { name: MessageDescriptor; icon: LucideIcon; trouble?: Tone }
> = {
  online: { name: msg`Connected`, icon: Wifi },
  offline: { name: msg`Disconnected`, icon: WifiOff, trouble: 'high' },
  faulty: { name: msg`Faulty sensor`, icon: Wrench, trouble: 'warn' },
  waiting: { name: msg`Never heard`, icon: Clock },
  unclaimed: { name: msg`In no farm`, icon: Package },
};

interface FleetProps {
  fleet: Fleet;
  filter: FleetFilter;
  onChange: (change: FleetFilter) => void;
}

/** Each total is the filter for its state too. */
export function FleetTotals({ fleet, filter, onChange }: FleetProps): ReactElement {
  const { t, i18n } = useLingui();
  return (
    <fieldset className="fleet-totals" aria-label={t`Devices by state`}>
      {FLEET_STATES.map((state) => {
        const { name, icon: Icon, trouble } = STATE_LOOKS[state];
        const total = fleet.totals[state];
        const isChosen = filter.state === state;
        return (
          <button
            key={state}
            type="button"
            data-tone={total > 0 ? trouble : undefined}
            aria-pressed={isChosen}
            onClick={() => onChange({ state: isChosen ? '' : state })}
          >
            <span>
              <Icon />
              {i18n._(name)}
            </span>{' '}
            <strong>{formatNumber(total)}</strong>
          </button>
        );
      })}
    </fieldset>
  );
}

export function FleetFilters({ fleet, filter, onChange }: FleetProps): ReactElement {
  const { t } = useLingui();
  const all = { value: '', label: t`All` } as const;
  const labels = { model: t`Model`, batch: t`Batch`, firmware: t`Firmware` };
  return (
    <div className="fleet-filters">
      {(['model', 'batch', 'firmware'] as const).map((name) => {
        const chosen = filter[name] ?? '';
        // The last device may have left the chosen firmware.
        const values = new Set([...fleet.choices[name], chosen].filter(Boolean));
        return (
          <Select
            key={name}
            label={labels[name]}
            value={chosen}
            options={[all, ...[...values].map((value) => ({ value, label: value }))]}
            onChange={(value) => onChange({ [name]: value })}
          />
        );
      })}
      <Select
        label={t`Battery`}
        value={filter.battery ?? ''}
        options={[
          all,
          { value: 'low', label: t`Battery low` },
          { value: 'good', label: t`Battery good` },
        ]}
        onChange={(battery) => onChange({ battery })}
      />
    </div>
  );
}

/** What waits for an admin: farms that ask for support, and serials that are listed twice. */
export function FleetNotices({ fleet, filter, onChange }: FleetProps): ReactElement {
  const { t, i18n } = useLingui();
  const { session } = useApp();
  const formats = useFormats();
  const [, navigate] = useLocation();
  const count = formatNumber(fleet.twins);

  function open(farmId: string): void {
    session.chooseFarm(farmId);
    navigate('/');
  }

  return (
    <>
      {fleet.support.map((farm) => {
        const name = isolateName(i18n, farm.name);
        const time = formats.dateTime(Date.parse(farm.until));
        const button = <Button onClick={() => open(farm.id)}>{t`Open farm`}</Button>;
        return (
          <Notice key={farm.id} icon={LifeBuoy} title={`${t`Support access`}:`} actions={button}>
            {t`You can look at ${name} until ${time}.`}
          </Notice>
        );
      })}
      {fleet.twins > 0 && (
        <Notice
          tone="warn"
          title={`${t`Serials listed in more than one spelling: ${count}`}.`}
          actions={
            !filter.twins && (
              <Button onClick={() => onChange({ twins: 'true' })}>{t`Show them`}</Button>
            )
          }
        >
          {t`Each spelling still works as a device of its own. Deactivate those that are mistakes.`}
        </Notice>
      )}
    </>
  );
}
