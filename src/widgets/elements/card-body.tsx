import { useLingui } from '@lingui/react/macro';
import { CircleAlert, CloudOff } from 'lucide-react';
import { type ReactElement, Suspense } from 'react';
import { Card, CardSlots } from '../../ui/card';
import { ConnectionNotice } from '../../ui/connection-state';
import { FailureBoundary } from '../../ui/failure-boundary';
import { Spinner } from '../../ui/spinner';
import { StateMessage } from '../../ui/state-message';
import { SimulatedBadge } from '../../ui/status-badges';
import { DeviceNotFound } from '../device-card/device-not-found';
import { CARD_VIEWS } from '../views/card-views';
import type { CardTag } from '../views/element-table';
import type { FarmProblem } from '../views/public-types';
import type { BodyProps, Drawing } from './drawing';
import { problemText, useProblemEvent } from './problems';

function ProblemCard({ problem }: { problem: FarmProblem }): ReactElement {
  const { t, i18n } = useLingui();
  return (
    <Card data-problem={problem.code}>
      {problem.code === 'device_not_found' || problem.code === 'house_not_found' ? (
        <DeviceNotFound {...problem} />
      ) : (
        <StateMessage
          icon={problem.code === 'connection_lost' ? CloudOff : CircleAlert}
          title={t`Farm data cannot be shown`}
        >
          {problemText(i18n, problem)}
        </StateMessage>
      )}
    </Card>
  );
}

const LOAD_FAILED: FarmProblem = { code: 'load_failed' };

function LoadFailed({ host }: { host: HTMLElement }): ReactElement {
  useProblemEvent(host, LOAD_FAILED);
  return <ProblemCard problem={LOAD_FAILED} />;
}

/** A card's view, inside what all cards have in common. */
function CardBody({ View, host, problem, viewProps }: BodyProps): ReactElement {
  const loading = (
    <Card>
      <Spinner />
    </Card>
  );
  return (
    <CardSlots value>
      <div className="widget-content" part="content">
        {problem ? (
          <ProblemCard problem={problem} />
        ) : (
          <>
            <ConnectionNotice />
            <FailureBoundary fallback={<LoadFailed host={host} />}>
              <Suspense fallback={loading}>
                <View {...viewProps} />
              </Suspense>
            </FailureBoundary>
            <div className="widget-simulated">
              <SimulatedBadge />
            </div>
          </>
        )}
      </div>
    </CardSlots>
  );
}

export function cardDrawing(tag: CardTag): Drawing {
  return { Body: CardBody, View: CARD_VIEWS[tag] };
}
