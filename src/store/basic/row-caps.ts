/** How many of each device's newest readings a browser takes from a basic server. */
export const ROW_CAPS = {
  /** For a table with no start date. */
  undated: 5000,
  /** Thirty days at one reading in 30 seconds are 86,400. */
  dated: 100_000,
} as const;
