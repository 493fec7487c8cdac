import { useLingui } from '@lingui/react/macro';
import { TriangleAlert, Warehouse } from 'lucide-react';
import type { ReactElement } from 'react';
import type { Summary } from '../../domain/api/summary';
import { FailureBoundary } from '../../ui/failure-boundary';
import { StateMessage } from '../../ui/state-message';
import type { Show } from '../rotation/use-show';
import './slide-view.css';
import type { Area } from '../rotation/grid';
import { AlarmsSlide } from './alarms-slide';
import { AllHouses } from './all-houses';
import { ChartsSlide } from './charts-slide';
import { HealthSlide } from './health-slide';
import { HouseSlide } from './house-slide';
import { TakeOver } from './take-over';

export interface SlideViewProps {
  show: Show;
  summary: Summary;
  area: Area;
}

function NoHouses(): ReactElement {
  const { t } = useLingui();
  return (
    <div className="kiosk-message">
      <StateMessage icon={Warehouse} title={t`No houses yet`}>
        {t`Add a device in the app, and it will appear here by itself.`}
      </StateMessage>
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

function SlideContent({ show, summary, area }: SlideViewProps): ReactElement {
  const { kind, page, device } = show.slide;
  const devices = summary.latest_readings;
  if (kind === 'take-over') {
    return <TakeOver alarms={show.urgent} page={page} summary={summary} area={area} />;
  }
  if (devices.length === 0) return <NoHouses />;
  if (kind === 'house' && device) return <HouseSlide device={device} area={area} />;
  if (kind === 'charts' && device) return <ChartsSlide device={device} area={area} />;
  if (kind === 'alarms') return <AlarmsSlide summary={summary} page={page} area={area} />;
  if (kind === 'health') return <HealthSlide devices={devices} area={area} />;
  return <AllHouses devices={devices} page={page} area={area} />;
}

/** The slide of the moment. One that fails costs only its own turn. */
export function SlideView(props: SlideViewProps): ReactElement {
  const { slide, turn } = props.show;
  return (
    <div className="slide">
      <FailureBoundary key={slide.key} attempt={turn} fallback={<SlideFailure />}>
        <SlideContent {...props} />
      </FailureBoundary>
    </div>
  );
}
