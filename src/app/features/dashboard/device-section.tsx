import { useLingui } from '@lingui/react/macro';
import { Check, Lightbulb, type LucideIcon, Siren } from 'lucide-react';
import type { ReactElement } from 'react';
import { useLocation } from 'wouter';
import type { LatestReading } from '../../../domain/api/summary';
import { type Recommendation, recommend } from '../../../domain/condition/recommendations';
import { recommendationText } from '../../../i18n/advice/recommendation-text';
import { useFarmStore } from '../../../ui/farm-context';
import type { Tone } from '../../../ui/tone';
import { DeviceCard } from '../../../widgets/device-card/device-card';
import { devicePath } from '../../base/paths';
import { DeviceActions } from '../devices/device-actions';
import { sectionId } from './show-device';

const LOOKS: Record<Recommendation['urgency'], { icon: LucideIcon; tone: Tone }> = {
  now: { icon: Siren, tone: 'high' },
  soon: { icon: Lightbulb, tone: 'warn' },
  none: { icon: Check, tone: 'ok' },
};

interface RecommendationsProps {
  device: LatestReading;
}

/** Left out while the server does not answer: old values are no ground for advice. */
function Recommendations({ device }: RecommendationsProps): ReactElement | null {
  const { t, i18n } = useLingui();
  const advice = useFarmStore().link.value === 'live' ? recommend(device) : [];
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

interface DeviceSectionProps {
  device: LatestReading;
}

export function DeviceSection({ device }: DeviceSectionProps): ReactElement {
  const [, navigate] = useLocation();
  return (
    <div id={sectionId(device.device_id)} className="dashboard-device" tabIndex={-1}>
      <DeviceCard deviceId={device.id} onSelect={() => navigate(devicePath(device.device_id))}>
        <div className="dashboard-device-footer">
          <Recommendations device={device} />
          <DeviceActions deviceId={device.id} />
        </div>
      </DeviceCard>
    </div>
  );
}
