import type { ComponentType } from 'react';
import type { Subject } from '../device-card/find-device';
import type { Emit } from '../views/element-table';
import type { FarmProblem } from '../views/public-types';

/** What draws a widget: its view, or the problem that takes the view's place. */
export interface BodyProps {
  View: ComponentType<BodyProps['viewProps']>;
  host: HTMLElement;
  states: Set<string> | undefined;
  problem: FarmProblem | null;
  viewProps: Subject & { emit?: Emit };
}

export interface Drawing extends Pick<BodyProps, 'View'> {
  Body: ComponentType<BodyProps>;
}
