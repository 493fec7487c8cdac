export interface BellsTable {
  user_id: string;
  farm_id: string;
  /** A `StoredBell`, as JSON. */
  state: string;
}
