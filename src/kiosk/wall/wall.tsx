import { useLingui } from '@lingui/react/macro';
import { CloudOff } from 'lucide-react';
import { type CSSProperties, type ReactElement, type ReactNode, useMemo } from 'react';
import type { DisplaySettings } from '../../domain/api/displays';
import { DEFAULT_DISPLAY_SETTINGS } from '../../domain/displays/display-settings';
import { screenLanguages } from '../../i18n/language';
import { serverProblemText, serverProblemTitle } from '../../i18n/problem-text';
import type { FarmStore } from '../../store/farm-store';
import { ConnectionNotice } from '../../ui/connection-state';
import { useFarmStore, useFormats } from '../../ui/farm-context';
import { Spinner } from '../../ui/spinner';
import { StateMessage } from '../../ui/state-message';
import { useArea } from '../../ui/use-area';
import { brightnessAt, driftAt } from '../frame/burn-in';
import { Screen } from '../frame/screen';
import { roomFor, ZOOMS } from '../rotation/room';
import { useShow } from '../rotation/use-show';
import { SlideView } from '../slides/slide-view';
import { ReachLine } from './reach-line';
import { StatusStrip } from './status-strip';
import { withShortNames, withSummary } from './summary-view';
import { useSiren } from './use-siren';
import { WallHeader } from './wall-header';
import './wall.css';

interface StageProps {
  dimming: DisplaySettings['dimming'];
  zoom: number;
  children: ReactNode;
}

/** Moves the picture a little as time goes by, and dims it at night. */
function Stage({ dimming, zoom, children }: StageProps): ReactElement {
  const now = useFarmStore().now.value;
  const brightness = brightnessAt(dimming, useFormats().time(now));
  return (
    <div className="wall" style={{ ...driftAt(now), '--_zoom': zoom } as CSSProperties}>
      {children}
      {brightness < 1 && <div className="wall-shade" style={{ opacity: 1 - brightness }} />}
    </div>
  );
}

interface WallProps {
  store: FarmStore;
  browserLanguage: string;
}

function FirstAnswerPending(): ReactElement {
  const { t, i18n } = useLingui();
  const { link, problem } = useFarmStore();
  return (
    <main className="kiosk-message">
      {link.value === 'lost' ? (
        <StateMessage
          icon={CloudOff}
          tone="warn"
          title={problem.value ? serverProblemTitle(i18n) : t`No connection to the server`}
        >
          {problem.value
            ? serverProblemText(i18n, problem.value)
            : t`The state of the houses is unknown. Check the network and the server. This screen keeps trying.`}
        </StateMessage>
      ) : (
        <Spinner label={t`Connecting...`} />
      )}
    </main>
  );
}

/** The slides, and what stays in view around them. */
export function Wall({ store: given, browserLanguage }: WallProps): ReactElement {
  const store = useMemo(() => withSummary(given, withShortNames), [given]);
  const summary = store.summary.value.data;
  const isLive = store.link.value === 'live';
  const settings = summary?.display?.settings ?? DEFAULT_DISPLAY_SETTINGS;
  const languages = screenLanguages(settings.language, browserLanguage);
  const [area, areaRef] = useArea();
  const zoom = ZOOMS[settings.text_size];
  const room = summary && area ? roomFor(summary, area, zoom) : null;
  const show = useShow({ summary, isLive, settings, room, languages });
  // Nobody can acknowledge an alarm while the server is away, so it could not be silenced.
  const isAnswering = isLive || (store.problem.value !== null && !store.summary.value.error);
  const isSoundBlocked = useSiren(settings.sound, isAnswering && show.slide.kind === 'take-over');
  const mayDim = isLive && !show.isPaused && show.urgent.length === 0;

  return (
    <Screen store={store} language={show.language} settings={settings}>
      {summary ? (
        <Stage dimming={mayDim ? settings.dimming : null} zoom={zoom}>
          <WallHeader summary={summary} show={show} isSoundBlocked={isSoundBlocked} />
          <ConnectionNotice />
          {isLive && <ReachLine summary={summary} />}
          <main ref={areaRef} data-slide={show.slide.kind}>
            {room && <SlideView show={show} summary={summary} room={room} />}
          </main>
          <StatusStrip summary={summary} width={area?.width ?? 0} />
        </Stage>
      ) : (
        <FirstAnswerPending />
      )}
    </Screen>
  );
}
