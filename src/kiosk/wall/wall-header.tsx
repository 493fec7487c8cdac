import type { I18n } from '@lingui/core';
import { msg, plural } from '@lingui/core/macro';
import { useLingui } from '@lingui/react/macro';
import { Pause, VolumeX } from 'lucide-react';
import type { ReactElement } from 'react';
import type { Summary } from '../../domain/api/summary';
import { SECOND_MS, toIso } from '../../domain/time/durations';
import { houseName } from '../../i18n/device-name';
import { flockDayText, quietWord } from '../../i18n/flock-text';
import { isolateName } from '../../i18n/isolate';
import { farmsIn } from '../../store/overview-client';
import { Badge } from '../../ui/badge';
import { useFarmStore, useFormats } from '../../ui/farm-context';
import { Fit } from '../../ui/fit';
import { Quantity } from '../../ui/quantity';
import { SimulatedBadge } from '../../ui/status-badges';
import { Outside } from '../../widgets/device-card/other-values';
import type { Slide } from '../rotation/playlist';
import type { Show } from '../rotation/use-show';

/** `count` is that of the alarms that take over. */
function slideTitle(i18n: I18n, { kind, house }: Slide, count: number, summary: Summary): string {
  const name = house ? isolateName(i18n, houseName(i18n, house)) : '';
  const note =
    house && (quietWord(i18n, house) || (house.flock && flockDayText(i18n, house.flock)));
  switch (kind) {
    case 'houses':
      if (farmsIn(summary)) return i18n._(msg`All farms`);
      return i18n._(summary.display?.is_limited ? msg`Houses on this screen` : msg`All houses`);
    case 'house':
      return note ? `${name} · ${note}` : name;
    case 'charts':
      return `${name} · ${i18n._(msg`Last 24 Hours`)}`;
    case 'alarms':
      return i18n._(msg`Open alarms`);
    case 'health':
      return i18n._(msg`Sensor Health`);
    case 'take-over':
      return i18n._(
        msg({ message: plural(count, { one: '# critical alarm', other: '# critical alarms' }) }),
      );
  }
}

const TITLE_EM = 2.3;

interface WallHeaderProps {
  summary: Summary;
  show: Show;
  isSoundBlocked: boolean;
}

/** The server's time in the farm's zone: a television's own clock is often wrong. */
function Clock({ part }: { part: 'date' | 'time' }): ReactElement {
  const now = useFarmStore().now.value;
  const text = useFormats()[part](now);
  return (
    <time className={`wall-${part}`} dateTime={toIso(now)}>
      {part === 'time' ? <Quantity display value={text} /> : text}
    </time>
  );
}

/** It moves once a second, which spares a television from drawing sixty pictures a second. */
function Progress({ wait }: Pick<Show, 'wait'>): ReactElement {
  const timing = wait && {
    animationDuration: `${wait.ms}ms`,
    animationTimingFunction: `steps(${wait.ms / SECOND_MS}, start)`,
  };
  return <div className="wall-progress">{timing && <div key={wait.key} style={timing} />}</div>;
}

export function WallHeader({ summary, show, isSoundBlocked }: WallHeaderProps): ReactElement {
  const { t, i18n } = useLingui();
  const { slide } = show;
  const page = slide.page + 1;
  const pageCount = slide.pages;
  const title = slideTitle(i18n, slide, show.urgent.length, summary);
  return (
    <header className="wall-header" data-tone={slide.kind === 'take-over' ? 'high' : undefined}>
      <div className="wall-header-row">
        <h1>
          <bdi>{summary.farm.name}</bdi>
        </h1>
        {isSoundBlocked && (
          <Badge tone="warn" icon={VolumeX}>{t`Sound is blocked: press any key`}</Badge>
        )}
        <SimulatedBadge />
        {!farmsIn(summary) && <Outside summary={summary} />}
        <Clock part="date" />
      </div>
      <div className="wall-header-row">
        <Fit key={title} max={TITLE_EM}>
          <h2>{title}</h2>
        </Fit>
        {show.isPaused && (
          <Badge tone="accent" variant="solid" icon={Pause}>{t`Slides paused`}</Badge>
        )}
        {pageCount > 1 && <span className="wall-page">{t`${page} of ${pageCount}`}</span>}
        <Clock part="time" />
      </div>
      <Progress wait={show.wait} />
    </header>
  );
}
