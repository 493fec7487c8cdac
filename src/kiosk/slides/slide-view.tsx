import { useLingui } from '@lingui/react/macro';
import { TriangleAlert, Warehouse } from 'lucide-react';
import type { ReactElement } from 'react';
import type { LatestReading, Summary } from '../../domain/api/summary';
import { findHouse, housesOf } from '../../domain/condition/shown-house';
import { shownAlarms } from '../../domain/condition/urgency';
import { pageOf } from '../../domain/text/pages';
import { deviceName } from '../../i18n/device-name';
import { FailureBoundary } from '../../ui/failure-boundary';
import { StateMessage } from '../../ui/state-message';
import { SEVERITY_TONES } from '../../ui/tone';
import './slide-view.css';
import { Fit } from '../../ui/fit';
import { WhoIsOnIt } from '../../widgets/alert-list/alert-parts';
import { AlertRow } from '../../widgets/alert-list/alert-row';
import { HealthCard } from '../../widgets/health-card/health-card';
import { useHealth } from '../../widgets/health-card/use-health';
import { bestGrid, capacityOf, gridStyle } from '../../widgets/tiles/grid';
import { ALARM_CELL, HEALTH_CELL, type Room } from '../rotation/room';
import type { Show } from '../rotation/use-show';
import { AllFarms } from './all-farms';
import { AllHouses } from './all-houses';
import { ChartsSlide } from './charts-slide';
import { HouseSlide } from './house-slide';
import { HouseStrip } from './house-strip';
import { TakeOver } from './take-over';
import { WithoutAlarms } from './without-alarms';
import './card-slides.css';

interface AlarmsSlideProps {
  summary: Summary;
  page: number;
  room: Room;
}

/** One page of the open alarms, warnings and answered ones too. */
function AlarmsSlide({ summary, page, room }: AlarmsSlideProps): ReactElement {
  const alarms = shownAlarms(summary.alarms, housesOf(summary));
  if (alarms.length === 0) {
    return (
      <Fit max={2.5}>
        <WithoutAlarms summary={summary} />
      </Fit>
    );
  }
  const perPage = capacityOf(room.slide, ALARM_CELL, room.zoom);
  const grid = bestGrid(Math.min(alarms.length, perPage), room.slide, ALARM_CELL);
  return (
    <div className="slide-grid alarms-slide" style={gridStyle(grid)}>
      {pageOf(alarms, perPage, page).map((alarm) => (
        <div key={alarm.id} className="slide-cell" data-tone={SEVERITY_TONES[alarm.severity]}>
          <Fit max={grid.scale * 1.25}>
            <ul>
              <AlertRow alert={alarm} house={findHouse(summary, alarm.house_id)} />
            </ul>
            <p className="alarms-slide-who">
              <WhoIsOnIt alarm={alarm} />
            </p>
          </Fit>
        </div>
      ))}
    </div>
  );
}

/** A device that has no score yet comes after every one that has. */
const NO_SCORE = 101;
const MAX_EM = 2.2;

interface HealthSlideProps {
  devices: readonly LatestReading[];
  room: Room;
}

/** The least healthy devices that fit on one slide. The others are no worse. */
function HealthSlide({ devices, room }: HealthSlideProps): ReactElement {
  const { t, i18n } = useLingui();
  const records = useHealth().data;
  const scores = new Map(records?.map((health) => [health.id, health.latest_health_score]));
  const scoreOf = ({ id }: LatestReading): number => scores.get(id) ?? NO_SCORE;
  const weakest = [...devices]
    .sort((a, b) => scoreOf(a) - scoreOf(b))
    .slice(0, capacityOf(room.slide, HEALTH_CELL, room.zoom));
  const grid = bestGrid(weakest.length, room.slide, HEALTH_CELL);
  const [shown, total] = [weakest.length, devices.length];
  return (
    <>
      <div className="slide-grid health-slide" style={gridStyle(grid)}>
        {weakest.map((device) => (
          <div key={device.id} className="slide-cell">
            <Fit max={Math.min(grid.scale * 1.2, MAX_EM)}>
              <HealthCard deviceId={device.id} title={<bdi>{deviceName(i18n, device)}</bdi>} />
            </Fit>
          </div>
        ))}
      </div>
      {records && shown < total && (
        <p className="slide-note">{t`Least healthy devices: ${shown} of ${total}`}</p>
      )}
    </>
  );
}

interface SlideViewProps {
  show: Show;
  summary: Summary;
  room: Room;
}

function NoHouses({ isLimited }: { isLimited: boolean }): ReactElement {
  const { t } = useLingui();
  return (
    <div className="kiosk-message">
      {isLimited ? (
        <StateMessage icon={Warehouse} tone="warn" title={t`This screen has no houses to show`}>
          {t`Those chosen for it were deleted, or have no device. Choose others under Displays in the app.`}
        </StateMessage>
      ) : (
        <StateMessage icon={Warehouse} title={t`No houses yet`}>
          {t`Add a device in the app, and it will appear here by itself.`}
        </StateMessage>
      )}
    </div>
  );
}

function SlideFailure(): ReactElement {
  const { t } = useLingui();
  return (
    <div className="kiosk-message">
      <StateMessage icon={TriangleAlert} tone="warn" title={t`This slide could not be shown`}>
        {t`Alarms are still being watched.`}
      </StateMessage>
    </div>
  );
}

function SlideContent({ show, summary, room }: SlideViewProps): ReactElement {
  const { kind, page, house } = show.slide;
  const houses = housesOf(summary);
  if (kind === 'take-over') {
    return <TakeOver alarms={show.urgent} page={page} summary={summary} area={room.slide} />;
  }
  if (room.office && kind === 'houses') {
    return <AllFarms summary={summary} page={page} layout={room.office} />;
  }
  if (houses.length === 0 && !room.office)
    return <NoHouses isLimited={Boolean(summary.display?.is_limited)} />;
  if (kind === 'house' && house) return <HouseSlide house={house} summary={summary} />;
  if (kind === 'charts' && house) return <ChartsSlide house={house} area={room.slide} />;
  if (kind === 'alarms') return <AlarmsSlide summary={summary} page={page} room={room} />;
  if (kind === 'health') return <HealthSlide devices={summary.latest_readings} room={room} />;
  return <AllHouses houses={houses} page={page} layout={room.overview} />;
}

/** The slide of the moment. One that fails costs only its own turn. */
export function SlideView(props: SlideViewProps): ReactElement {
  const { slide, turn } = props.show;
  const houses = housesOf(props.summary);
  const showsAll = slide.kind === 'houses' && slide.pages === 1;
  return (
    <div className="slide">
      <FailureBoundary key={slide.key} attempt={turn} fallback={<SlideFailure />}>
        <SlideContent {...props} />
      </FailureBoundary>
      {!showsAll && !props.room.office && houses.length > 0 && (
        <HouseStrip houses={houses} layout={props.room.strip} currentId={slide.house?.house_id} />
      )}
    </div>
  );
}
