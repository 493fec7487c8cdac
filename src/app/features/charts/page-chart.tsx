import type { ReactElement } from 'react';
import { navigate, useHistoryState } from 'wouter/use-browser-location';
import { Chart, type ChartProps } from '../../../widgets/chart/chart';

type EntryState = { fullscreen?: string } | null;

/** A chart whose full screen is an entry in the browser's history, so that Back leaves it. */
export function PageChart(props: ChartProps): ReactElement {
  const id = [props.sensor, props.houseId, props.deviceId].join('/');
  const isOn = useHistoryState<EntryState>()?.fullscreen === id;

  function setOn(next: boolean): void {
    if (next === (history.state?.fullscreen === id)) return;
    if (next) navigate(location.href, { state: { fullscreen: id } });
    else history.back();
  }

  return <Chart {...props} fullscreen={[isOn, setOn]} />;
}
