import { type ComponentType, type ReactElement, type ReactNode, Suspense } from 'react';
import { Card } from '../../ui/card';
import { ConnectionNotice } from '../../ui/connection-state';
import { FailureBoundary } from '../../ui/failure-boundary';
import { useFarmStore } from '../../ui/farm-context';
import { FarmRoot } from '../../ui/farm-root';
import { Spinner } from '../../ui/spinner';
import { SimulatedBadge } from '../../ui/status-badges';
import type { Subject } from '../device-card/find-device';
import { attributeProblem } from './attributes';
import { WIDGETS, type WidgetTag } from './element-table';
import { dataProblem, ProblemEvent, ProblemMessage } from './problem-message';
import { type Translations, useTranslation } from './translations';
import type { HostProps } from './widget-element';
import { VIEWS } from './widget-views';
import './host.css';

/** Not in the catalogs, because it is what is left to say when they cannot be fetched. */
const WITHOUT_CATALOGS = 'Farm data cannot be shown · تعذّر عرض بيانات المزرعة';

interface ConnectedProps {
  host: HTMLElement;
  subject: Subject;
  children: ReactNode;
}

/** A lost connection keeps the last values on show, grey. Any other problem takes their place. */
function Connected({ host, subject, children }: ConnectedProps): ReactElement {
  const store = useFarmStore();
  const problem = dataProblem(store, subject);
  if (problem && !(problem.code === 'connection_lost' && store.summary.value.data)) {
    return <ProblemMessage host={host} problem={problem} />;
  }
  const loading = (
    <Card>
      <Spinner />
    </Card>
  );
  return (
    <>
      {problem && <ProblemEvent host={host} problem={problem} />}
      <ConnectionNotice />
      <FailureBoundary fallback={<ProblemMessage host={host} problem={{ code: 'load_failed' }} />}>
        <Suspense fallback={loading}>{children}</Suspense>
      </FailureBoundary>
      <div className="widget-simulated">
        <SimulatedBadge />
      </div>
    </>
  );
}

/** The component that an element renders: its view, inside what every widget has in common. */
export function createWidgetFrame(
  tag: WidgetTag,
  translations: Translations,
): ComponentType<HostProps> {
  const View = VIEWS[tag];

  return function WidgetFrame(props: HostProps & Subject): ReactNode {
    const { host, surroundings } = props;
    const i18n = useTranslation(translations, surroundings.language);
    if (i18n === 'loading') return null;
    if (i18n === 'failed') return <p role="status">{WITHOUT_CATALOGS}</p>;

    const problem = attributeProblem(host, WIDGETS[tag]) ?? surroundings.problem;
    return (
      <div className="widget-reset">
        <FarmRoot
          store={surroundings.store}
          i18n={i18n}
          theme={surroundings.theme}
          direction={surroundings.direction}
        >
          <div className="widget-content" part="content">
            {problem ? (
              <ProblemMessage host={host} problem={problem} />
            ) : (
              <Connected host={host} subject={props}>
                <View {...props} />
              </Connected>
            )}
          </div>
        </FarmRoot>
      </div>
    );
  };
}
