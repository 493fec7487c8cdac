import { useLingui } from '@lingui/react/macro';
import { Maximize2, X } from 'lucide-react';
import { type ReactElement, useLayoutEffect, useRef, useState } from 'react';
import { type AnyMetric, factsOf } from '../../domain/metrics/metrics';
import { metricLabel } from '../../i18n/metric-text';
import { Button } from '../../ui/button';
import type { Subject } from '../device-card/find-device';
import { ChartPanel, type ChartPanelProps } from './chart-panel';
import type { ChartRange, Period } from './chart-period';
import './chart.css';

interface ChartDialogProps extends Omit<ChartPanelProps, 'fill' | 'action'> {
  onClose: () => void;
}

/** A modal dialog rises above any host page, closes on Escape, and gives the focus back. */
function ChartDialog({ onClose, ...panel }: ChartDialogProps): ReactElement {
  const { t } = useLingui();
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    if (!dialog.current?.open) dialog.current?.showModal();
  }, []);

  const closeButton = (
    <Button
      variant="quiet"
      icon={X}
      aria-label={t`Exit fullscreen`}
      onClick={() => dialog.current?.close()}
    />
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
  /** Keeps the title and what the viewer chose, but fetches and draws nothing. */
  paused?: boolean;
  headingLevel?: number;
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
  const key = JSON.stringify(asked);
  const [choice, setChoice] = useState({ key, period: asked });
  if (choice.key !== key) setChoice({ key, period: asked });
  return [choice.key === key ? choice.period : asked, (period) => setChoice({ key, period })];
}

/** One sensor's history, of a house, of a device or of all. */
export function Chart(props: ChartProps): ReactElement {
  const { sensor, deviceId, houseId, controls = true, paused, headingLevel } = props;
  const { i18n, t } = useLingui();
  const [period, setPeriod] = usePeriod(props);
  const [isFullscreen, setFullscreen] = useState(false);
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
        {...{ paused, headingLevel }}
        fill={!controls}
        action={controls && fullscreenButton}
      />
      {isFullscreen && <ChartDialog {...panel} onClose={() => setFullscreen(false)} />}
    </>
  );
}
