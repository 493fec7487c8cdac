export interface OutsideStatus {
  /** Without its credentials. */
  address: string;
  connected: boolean;
  failure: string | null;
  /** The topics that the broker has granted. */
  listening: ReadonlySet<string>;
}

/** This server's own connections, for the screens that show them. */
export interface MqttStatus {
  port: number | null;
  outside: (() => OutsideStatus) | null;
}
