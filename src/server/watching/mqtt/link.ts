import type { Outlet } from './send-commands';

/** Our end of one broker. */
export interface Link {
  /** Catches up with the database, which another server may have changed. */
  check(): Promise<void>;
  outletsOf(device: number): Promise<Outlet[]>;
  close(): Promise<void>;
}
