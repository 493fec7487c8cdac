import { createContext, type ReactElement, type ReactNode, useContext, useState } from 'react';
import type { Alert } from '../../../domain/api/alerts';
import { AcknowledgeDialog } from './acknowledge-dialog';

export interface Acknowledging {
  /** Asks about these alarms, and not about one that is raised while the note is being typed. */
  start(alarms: readonly Alert[]): void;
  /** Mount it where it outlives the button, which goes when someone else answers first. */
  dialog: ReactNode;
}

export function useAcknowledging(): Acknowledging {
  const [alarms, setAlarms] = useState<readonly Alert[] | null>(null);
  return {
    start: setAlarms,
    dialog: alarms && <AcknowledgeDialog alarms={alarms} onClose={() => setAlarms(null)} />,
  };
}

const StartContext = createContext<Acknowledging['start']>(() => {});

/** Holds the dialog above the screens, since an alarm's row goes when the alarm ends. */
export function AcknowledgingHost({ children }: { children: ReactNode }): ReactElement {
  const { start, dialog } = useAcknowledging();
  return (
    <StartContext value={start}>
      {children}
      {dialog}
    </StartContext>
  );
}

export function useStartAcknowledging(): Acknowledging['start'] {
  return useContext(StartContext);
}
