import { useLingui } from '@lingui/react/macro';
import { ChevronLeft, ChevronRight, RotateCwSquare } from 'lucide-react';
import {
  type ReactElement,
  type RefObject,
  useEffect,
  useLayoutEffect,
  useRef,
  useState,
} from 'react';
import type { DisplaySettings } from '../../../domain/api/displays';
import {
  PREVIEW_PATH,
  PREVIEW_READY,
  type PreviewMessage,
} from '../../../domain/displays/display-settings';
import { Button } from '../../../ui/button';
import { Card } from '../../../ui/card';
import { classNames } from '../../../ui/class-names';
import { useFarmStore, useLanguage } from '../../../ui/farm-context';
import { useApp } from '../../base/app-context';

/** The frame has a television's own size and is scaled, since small type would not lay out alike. */
const SCREEN_PX = { long: 1280, short: 720 };

interface DisplayPreviewProps {
  houses: string[] | null;
  /** Null while the form is not valid, which leaves the last picture running. */
  settings: DisplaySettings | null;
}

function useWidth(): [number, RefObject<HTMLDivElement | null>] {
  const box = useRef<HTMLDivElement>(null);
  const [width, setWidth] = useState(0);
  useLayoutEffect(() => {
    const observer = new ResizeObserver(([entry]) => setWidth(entry?.contentRect.width ?? 0));
    if (box.current) observer.observe(box.current);
    return () => observer.disconnect();
  }, []);
  return [width, box];
}

/** The real kiosk, with the farm's live values and the form's unsaved settings. */
export function DisplayPreview({ houses, settings }: DisplayPreviewProps): ReactElement {
  const { t } = useLingui();
  const token = useApp().session.current.value?.token;
  const { summary } = useFarmStore();
  const farmId = summary.value.data?.farm.id;
  const language = useLanguage();
  const frame = useRef<HTMLIFrameElement>(null);
  const [boxWidth, box] = useWidth();
  const [isUpright, setUpright] = useState(false);

  useEffect(() => {
    if (!token || !farmId || !settings) return;
    const message: PreviewMessage = { token, farmId, language, houses, settings };
    const send = (): void => frame.current?.contentWindow?.postMessage(message, location.origin);
    const onMessage = ({ data }: MessageEvent): void => {
      if (data === PREVIEW_READY) send();
    };
    send();
    addEventListener('message', onMessage);
    return () => removeEventListener('message', onMessage);
  }, [token, farmId, language, houses, settings]);

  /** Presses a key of the remote control. */
  const press = (key: string) => (): void =>
    void frame.current?.contentWindow?.dispatchEvent(new KeyboardEvent('keydown', { key }));
  const { long, short } = SCREEN_PX;
  const [width, height] = isUpright ? [short, long] : [long, short];
  const controls = (
    <div className="display-preview-controls">
      <Button variant="quiet" aria-label={t`Previous slide`} onClick={press('MediaTrackPrevious')}>
        <ChevronLeft className="mirrored" />
      </Button>
      <Button variant="quiet" aria-label={t`Next slide`} onClick={press('MediaTrackNext')}>
        <ChevronRight className="mirrored" />
      </Button>
      <Button
        variant="quiet"
        icon={RotateCwSquare}
        aria-label={t`Upright screen`}
        aria-pressed={isUpright}
        onClick={() => setUpright(!isUpright)}
      />
    </div>
  );

  return (
    <Card
      className="display-preview"
      title={t`Preview`}
      subtitle={t`The TV changes when you save.`}
      aside={controls}
    >
      <div
        ref={box}
        className={classNames('display-screen', isUpright && 'display-screen-upright')}
      >
        <iframe
          ref={frame}
          title={t`Preview`}
          src={PREVIEW_PATH}
          inert
          width={width}
          height={height}
          style={{ transform: `scale(${boxWidth / width})` }}
        />
      </div>
    </Card>
  );
}
