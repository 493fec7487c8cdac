import { type ReactElement, useEffect, useRef, useState } from 'react';
import { Chart, type ChartProps } from '../../../widgets/chart/chart';

/** A screen above and below, so that a chart is ready before it is scrolled to. */
const NEAR = '100% 0px';

/** A chart that is fetched and drawn only near the screen. Away from it, it keeps its room. */
export function NearbyChart(props: ChartProps): ReactElement {
  const frame = useRef<HTMLDivElement>(null);
  const [away, setAway] = useState<{ minHeight?: number } | null>({});

  useEffect(() => {
    const observer = new IntersectionObserver(
      (entries) => {
        for (const { isIntersecting, boundingClientRect } of entries) {
          setAway(isIntersecting ? null : { minHeight: boundingClientRect.height });
        }
      },
      { rootMargin: NEAR },
    );
    if (frame.current) observer.observe(frame.current);
    return () => observer.disconnect();
  }, []);

  return (
    <div ref={frame} className="charts-frame" style={away ?? undefined}>
      <Chart {...props} paused={away !== null} />
    </div>
  );
}
