import { useLingui } from '@lingui/react/macro';
import type { ComponentType, ReactElement } from 'react';
import type { ShownHouse } from '../../domain/condition/shown-house';
import { useFarmStore } from '../../ui/farm-context';
import { findSubject, type Subject } from '../device-card/find-device';
import { InlineTrend, InlineValue } from '../pieces/pieces';
import type { InlineTag, ViewProps } from './element-table';

function Loading(): ReactElement {
  const { t } = useLingui();
  return (
    <span className="piece" role="img" aria-label={t`Loading...`}>
      …
    </span>
  );
}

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

export const INLINE_VIEWS: { [Tag in InlineTag]: ComponentType<ViewProps<Tag>> } = {
  'farm-value': ValueView,
  'farm-sparkline': SparklineView,
};
