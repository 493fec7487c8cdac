export interface DisplayTables {
  /** A display is its access token. It has a row here only once something was asked of it. */
  displays: { token_id: string; settings: string; reloads: number };
  /** A code that is on a screen. Entering it turns the hash into an access token. */
  pairings: { code: string; token_hash: string; address: string; expires_at: number };
}
