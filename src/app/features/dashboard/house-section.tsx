import { plural } from '@lingui/core/macro';
import { useLingui } from '@lingui/react/macro';
import { Check, Lightbulb, type LucideIcon, Siren, Sparkles, Warehouse } from 'lucide-react';
import type { ReactElement } from 'react';
import { Link, useLocation } from 'wouter';
import { type Recommendation, recommend } from '../../../domain/condition/recommendations';
import type { ShownHouse } from '../../../domain/condition/shown-house';
import { recommendationText } from '../../../i18n/advice/recommendation-text';
import { useFarmStore } from '../../../ui/farm-context';
import { Notice } from '../../../ui/notice';
import type { Tone } from '../../../ui/tone';
import { DeviceCard } from '../../../widgets/device-card/device-card';
import { Only } from '../../base/access';
import { devicePath, housePath } from '../../base/paths';
import { DeviceActions } from '../devices/device-actions';
import { LastNight } from './last-night';

const LOOKS: Record<Recommendation['urgency'], { icon: LucideIcon; tone: Tone }> = {
  now: { icon: Siren, tone: 'high' },
  soon: { icon: Lightbulb, tone: 'warn' },
  none: { icon: Check, tone: 'ok' },
};

interface RecommendationsProps {
  house: ShownHouse;
}

/** Left out while the server does not answer: old values are no ground for advice. */
function Recommendations({ house }: RecommendationsProps): ReactElement | null {
  const { t, i18n } = useLingui();
  const advice = useFarmStore().link.value === 'live' ? recommend(house) : [];
  if (advice.length === 0) return null;
  return (
    <div className="recommendations">
      <h3>{t`Recommendations`}</h3>
      <ul aria-label={t`Recommendations`}>
        {advice.map((recommendation) => {
          const { code, urgency } = recommendation;
          const { icon: Icon, tone } = LOOKS[urgency];
          const { title, action } = recommendationText(i18n, recommendation);
          return (
            <li key={code} data-recommendation={code} data-tone={tone}>
              <Icon />
              <p>
                <strong>{title}.</strong> {action}
              </p>
            </li>
          );
        })}
      </ul>
    </div>
  );
}

interface HouseSectionProps {
  house: ShownHouse;
}

/** A sensor is watched from its first value, but only a person knows where it hangs. */
function NewSensors({ house }: HouseSectionProps): ReactElement | null {
  const { t } = useLingui();
  const count = house.sensors.filter(({ is_new }) => is_new).length;
  if (count === 0) return null;
  return (
    <Notice
      role="note"
      icon={Sparkles}
      title={t({ message: plural(count, { one: 'New sensor', other: '# new sensors' }) })}
    >
      <Only may="manage">
        <Link
          href={housePath(house.house_id)}
          style={{ color: 'inherit' }}
        >{t`Choose a name and a use`}</Link>
      </Only>
    </Notice>
  );
}

export function HouseSection({ house }: HouseSectionProps): ReactElement {
  const { t } = useLingui();
  const [, navigate] = useLocation();
  const isOneBox = house.devices.length === 1;
  const page = housePath(house.house_id);
  return (
    <DeviceCard
      houseId={house.house_id}
      onSelect={() => navigate(isOneBox ? devicePath(house.device_id) : page)}
    >
      <LastNight house={house} />
      <NewSensors house={house} />
      <div className="dashboard-device-footer">
        <Recommendations house={house} />
        <div className="device-actions">
          <Only may="connect-devices">
            <Link href={page} className="button button-secondary">
              <Warehouse />
              {t`Sensors and plan`}
            </Link>
          </Only>
          {isOneBox && <DeviceActions deviceId={house.id} />}
        </div>
      </div>
    </DeviceCard>
  );
}
