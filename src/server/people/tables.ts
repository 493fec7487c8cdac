/** A user has at most one. */
export interface ResetLinksTable {
  user_id: string;
  token_hash: string;
  expires_at: number;
}

/** One rule's count in its current window. What the rule does not count by is empty. */
export interface AttemptsTable {
  account: string;
  address: string;
  rule: string;
  count: number;
  ends_at: number;
}
