import { useLingui } from '@lingui/react/macro';
import { FileText } from 'lucide-react';
import type { ReactElement } from 'react';
import { Link } from 'wouter';
import type { Flock, FlockStay } from '../../../domain/api/flocks';
import { flockLimits } from '../../../domain/flocks/limits-at';
import { isEdited } from '../../../domain/flocks/presets';
import { targetOn } from '../../../domain/flocks/stays';
import { bandOf, DEFAULT_LIMITS } from '../../../domain/metrics/limits';
import { flockDayText, quietWord } from '../../../i18n/flock-text';
import { Badge } from '../../../ui/badge';
import { Card } from '../../../ui/card';
import { useFarmStore, useFormats } from '../../../ui/farm-context';
import { AllowedRange } from '../../../widgets/device-card/metric-tile';
import { Only } from '../../base/access';
import { housePath } from '../../base/paths';
import { Fact } from '../../kit/page/device-facts';
import { CurvePicture } from './curve-picture';
import { FlockActions } from './flock-actions';
import { flockTitle, PRESET_NAMES } from './preset-text';
import './flock-card.css';

/** A flock as a whole, or in one house. */
type Progress = Pick<FlockStay, 'state' | 'day' | 'started_at' | 'ended_at'>;

interface ProgressProps {
  flock: Flock;
  progress: Progress;
}

/** A house with no device has no page. */
function HouseLink({ stay }: { stay: FlockStay }): ReactElement {
  const { i18n } = useLingui();
  const devices = useFarmStore().summary.value.data?.latest_readings;
  const device = devices?.find(({ house_id }) => house_id === stay.house_id);
  const name = <bdi>{stay.house_name}</bdi>;
  if (!device) return name;
  const quiet = stay.state === 'current' && quietWord(i18n, device);
  return (
    <Link href={housePath(stay.house_id)}>
      {name}
      {quiet && ` (${quiet})`}
    </Link>
  );
}

function StateText({ flock, progress: { state, day } }: ProgressProps): string {
  const { t, i18n } = useLingui();
  if (state === 'current') return flockDayText(i18n, { day, target: targetOn(flock.curve, day) });
  return state === 'planned' ? t`Not arrived yet` : t`Ended on day ${day}`;
}

function DayFacts({ flock, progress }: ProgressProps): ReactElement {
  const { t } = useLingui();
  const formats = useFormats();
  const { state, day, started_at, ended_at } = progress;
  const limits = { ...DEFAULT_LIMITS, ...flockLimits(flock.alarms, targetOn(flock.curve, day)) };
  return (
    <>
      <Fact label={t`Placed on`}>{formats.date(Date.parse(started_at))}</Fact>
      {ended_at && ended_at > started_at && (
        <Fact label={t`Last day`}>{formats.date(Date.parse(ended_at) - 1)}</Fact>
      )}
      {state === 'current' && (
        <Fact label={t`Temperature today`}>
          <AllowedRange metric="temperature" band={bandOf('temperature', limits)} />
        </Fact>
      )}
    </>
  );
}

function StayList({ flock }: { flock: Flock }): ReactElement {
  const { t } = useLingui();
  const formats = useFormats();
  function dates({ started_at, ended_at }: FlockStay): string {
    const from = formats.date(Date.parse(started_at));
    if (!ended_at || ended_at === started_at) return t`From ${from}`;
    const to = formats.date(Date.parse(ended_at) - 1);
    return t`${from} to ${to}`;
  }
  return (
    <ul className="flock-stays">
      {flock.stays.map((stay) => (
        <li key={stay.house_id} data-state={stay.state}>
          <HouseLink stay={stay} />
          <span>
            <StateText flock={flock} progress={stay} />
          </span>
          <small>{dates(stay)}</small>
        </li>
      ))}
    </ul>
  );
}

interface FlockCardProps {
  flock: Flock;
  /** Shows the flock as it stands in this house. */
  houseId?: string;
  headingLevel?: number;
}

export function FlockCard({ flock, houseId, headingLevel }: FlockCardProps): ReactElement {
  const { t, i18n } = useLingui();
  const title = flockTitle(i18n, flock);
  const own = flock.stays.find(({ house_id }) => house_id === houseId);
  const progress = own ?? flock;
  const isByHouse =
    !own &&
    new Set(flock.stays.map((stay) => `${stay.placed_on} ${stay.state} ${stay.day}`)).size > 1;
  const preset = i18n._(PRESET_NAMES[flock.preset]);
  const named = flock.stays.filter(({ state }) => !own || state !== 'ended');
  return (
    <Card
      className="flock-card"
      aria-label={title}
      title={<bdi>{title}</bdi>}
      headingLevel={headingLevel}
      subtitle={
        !isByHouse && (
          <span className="flock-card-houses">
            {named.map((stay) => (
              <HouseLink key={stay.house_id} stay={stay} />
            ))}
          </span>
        )
      }
      aside={
        !isByHouse && (
          <Badge tone={progress.state === 'current' ? 'accent' : undefined}>
            <StateText flock={flock} progress={progress} />
          </Badge>
        )
      }
    >
      {flock.state !== 'ended' && (
        <CurvePicture curve={flock.curve} alarms={flock.alarms} today={progress.day} />
      )}
      {isByHouse && <StayList flock={flock} />}
      <dl className="device-facts">
        {!isByHouse && <DayFacts flock={flock} progress={progress} />}
        {(flock.name || isEdited(flock)) && (
          <Fact label={t`Preset`}>{isEdited(flock) ? t`${preset}, edited` : preset}</Fact>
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
          <FlockActions flock={flock} houseId={houseId} />
        </Only>
      </div>
    </Card>
  );
}
