import { useLingui } from '@lingui/react/macro';
import { FileText } from 'lucide-react';
import type { ReactElement } from 'react';
import { Link } from 'wouter';
import type { Flock } from '../../../domain/api/flocks';
import { flockLimits } from '../../../domain/flocks/limits-at';
import { bandOf, DEFAULT_LIMITS } from '../../../domain/metrics/limits';
import { deviceName } from '../../../i18n/device-name';
import { flockDayText, quietWord } from '../../../i18n/flock-text';
import { Badge } from '../../../ui/badge';
import { Card } from '../../../ui/card';
import { useFormats } from '../../../ui/farm-context';
import { AllowedRange } from '../../../widgets/device-card/allowed-range';
import { Only } from '../../base/may';
import { devicePath } from '../../base/paths';
import { Fact } from '../../kit/page/device-facts';
import { CurvePicture } from './curve-picture';
import { FlockActions } from './flock-actions';
import { flockTitle, PRESET_NAMES } from './preset-text';
import { useHousesOf } from './use-flocks';
import './flock-card.css';

export interface FlockCardProps {
  flock: Flock;
  headingLevel?: number;
}

function HouseLinks({ flock }: FlockCardProps): ReactElement {
  const { i18n } = useLingui();
  const houses = useHousesOf(flock);
  return (
    <span className="flock-card-houses">
      {houses.map((house) => {
        const quiet = flock.state === 'current' && quietWord(i18n, house);
        return (
          <Link key={house.id} href={devicePath(house.device_id)}>
            <bdi>{deviceName(i18n, house)}</bdi>
            {quiet && ` (${quiet})`}
          </Link>
        );
      })}
    </span>
  );
}

function StateBadge({ flock }: FlockCardProps): ReactElement {
  const { t, i18n } = useLingui();
  const { day } = flock;
  if (flock.state === 'current') return <Badge tone="accent">{flockDayText(i18n, flock)}</Badge>;
  return <Badge>{flock.state === 'planned' ? t`Not arrived yet` : t`Ended on day ${day}`}</Badge>;
}

export function FlockCard({ flock, headingLevel }: FlockCardProps): ReactElement {
  const { t, i18n } = useLingui();
  const formats = useFormats();
  const title = flockTitle(i18n, flock);
  const isCurrent = flock.state === 'current';
  const limits = { ...DEFAULT_LIMITS, ...flockLimits(flock.alarms, flock.target) };
  return (
    <Card
      className="flock-card"
      aria-label={title}
      title={<bdi>{title}</bdi>}
      headingLevel={headingLevel}
      subtitle={<HouseLinks flock={flock} />}
      aside={<StateBadge flock={flock} />}
    >
      {flock.state !== 'ended' && (
        <CurvePicture curve={flock.curve} alarms={flock.alarms} today={flock.day} />
      )}
      <dl className="device-facts">
        <Fact label={t`Placed on`}>{formats.date(Date.parse(flock.started_at))}</Fact>
        {flock.name && <Fact label={t`Preset`}>{i18n._(PRESET_NAMES[flock.preset])}</Fact>}
        {isCurrent && (
          <Fact label={t`Temperature today`}>
            <AllowedRange metric="temperature" band={bandOf('temperature', limits)} />
          </Fact>
        )}
      </dl>
      {flock.source && flock.state !== 'ended' && (
        <p className="field-note">
          {t`Source:`}{' '}
          <cite lang="en" dir="ltr">
            {flock.source}
          </cite>
        </p>
      )}
      <div className="flock-card-buttons">
        {flock.state !== 'planned' && (
          <Link className="button button-secondary" href={`/flocks/${flock.id}/report`}>
            <FileText />
            {t`Flock report`}
          </Link>
        )}
        <Only may="manage">
          <FlockActions flock={flock} />
        </Only>
      </div>
    </Card>
  );
}
