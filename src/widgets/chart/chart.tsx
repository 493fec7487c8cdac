import { useLingui } from '@lingui/react/macro';
import { Maximize2, X } from 'lucide-react';
import { type ReactElement, useLayoutEffect, useRef, useState } from 'react';
import { type AnyMetric, factsOf } from '../../domain/metrics/metrics';
import { metricLabel } from '../../i18n/metric-text';
import { Button } from '../../ui/button';
import type { Subject } from '../device-card/find-device';
import { ChartPanel, type ChartPanelProps } from './chart-panel';
import type { ChartRange, Period } from './chart-period';
import type { Zoom } from './zoom';
import './chart.css';

interface ChartDialogProps extends Omit<ChartPanelProps, 'fill' | 'action'> {
  onClose: () => void;
}

/** A modal dialog rises above any host page, closes on Escape, and gives the focus back. */
function ChartDialog({ onClose, ...panel }: ChartDialogProps): ReactElement {
  const { t } = useLingui();
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const element = dialog.current;
    element?.showModal();
    return () => element?.close();
  }, []);

  const closeButton = (
    <Button variant="quiet" icon={X} aria-label={t`Exit fullscreen`} onClick={onClose} />
  );
  return (
    <dialog ref={dialog} className="chart-dialog" aria-label={panel.title} onClose={onClose}>
      <ChartPanel {...panel} fill action={closeButton} />
    </dialog>
  );
}

/** With no subject there is a line for each device. */
export interface ChartProps extends Subject {
  sensor: AnyMetric;
  /** The sensor's name unless set. */
  title?: string;
  range?: ChartRange;
  /** An instant, or a plain date that means a whole day of the farm. It replaces `range`. */
  from?: string;
  to?: string;
  /** False leaves nothing to press, and fills the parent's height. */
  controls?: boolean;
  headingLevel?: number;
  /** For a host that keeps this itself, such as in the browser's history. */
  fullscreen?: [isOn: boolean, setOn: (isOn: boolean) => void];
}

/** State that starts again whenever `key` changes. */
function useKeyedState<T>(key: string, initial: T): [T, (next: T) => void] {
  const [kept, setKept] = useState({ key, value: initial });
  if (kept.key !== key) setKept({ key, value: initial });
  return [kept.key === key ? kept.value : initial, (value) => setKept({ key, value })];
}

/** What the viewer has chosen, until the props ask for another period. */
function usePeriod({
  sensor,
  range = '24h',
  from,
  to,
}: ChartProps): [Period, (next: Period) => void] {
  const custom = from || to ? { from: from || undefined, to: to || undefined } : undefined;
  const interval = factsOf(sensor).kind === 'counter' ? 'hour' : 'minute';
  const asked: Period = { interval, range, custom };
  return useKeyedState(JSON.stringify(asked), asked);
}

/** One sensor's history, of a house, of a device or of all. */
export function Chart(props: ChartProps): ReactElement {
  const { sensor, deviceId, houseId, controls = true, headingLevel } = props;
  const { i18n, t } = useLingui();
  const [period, setPeriod] = usePeriod(props);
  const ownFullscreen = useState(false);
  const [isFullscreen, setFullscreen] = props.fullscreen ?? ownFullscreen;
  // Another period or subject starts unzoomed; a refresh does not.
  const viewKey = JSON.stringify([sensor, deviceId, houseId, period]);
  const [zoom, onZoom] = useKeyedState<Zoom | undefined>(viewKey, undefined);
  const [chosenId, onChoose] = useState<string>();
  const [bySensor, onBySensor] = useState(false);
  const title = props.title || metricLabel(i18n, sensor);
  const panel = {
    sensor,
    deviceId,
    houseId,
    title,
    period,
    bySensor,
    onBySensor,
    zoom,
    onZoom,
    chosenId,
    onChoose,
    onPeriod: controls ? setPeriod : undefined,
  };

  const fullscreenButton = (
    <Button
      variant="quiet"
      icon={Maximize2}
      aria-label={t`Fullscreen`}
      onClick={() => setFullscreen(true)}
    />
  );
  return (
    <>
      <ChartPanel
        {...panel}
        headingLevel={headingLevel}
        paused={isFullscreen}
        fill={!controls}
        action={controls && fullscreenButton}
      />
      {isFullscreen && <ChartDialog {...panel} onClose={() => setFullscreen(false)} />}
    </>
  );
}
