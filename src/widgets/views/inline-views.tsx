import type { ComponentType, ReactElement } from 'react';
import type { ShownHouse } from '../../domain/condition/shown-house';
import { useFarmStore } from '../../ui/farm-context';
import { findSubject, type Subject } from '../device-card/find-device';
import { InlineTrend, InlineValue, Loading } from '../pieces/pieces';
import type { InlineTag, ViewProps } from './element-table';

function useHouse(subject: Subject): ShownHouse | undefined {
  const summary = useFarmStore().summary.value.data;
  return summary && findSubject(summary, subject);
}

function ValueView({ sensor = 'temperature', ...subject }: ViewProps<'farm-value'>): ReactElement {
  const house = useHouse(subject);
  return house ? <InlineValue house={house} metric={sensor} /> : <Loading />;
}

function SparklineView(props: ViewProps<'farm-sparkline'>): ReactElement {
  const house = useHouse(props);
  return house ? <InlineTrend house={house} metric={props.sensor ?? 'temperature'} /> : <Loading />;
}

/** Each gives its view. A status knows every alarm's words, which a bare value need not fetch. */
export const INLINE_VIEWS: { [Tag in InlineTag]: () => Promise<ComponentType<ViewProps<Tag>>> } = {
  'farm-value': async () => ValueView,
  'farm-status': async () => (await import('./status-view')).StatusView,
  'farm-sparkline': async () => SparklineView,
};
