/** Why a server cannot store or judge readings. */
export const SERVER_PROBLEMS = [
  'data_folder_lost',
  'database_damaged',
  'disk_full',
  'database_away',
  'not_judging',
] as const;

/** What is wrong with a server that still stores and judges. */
export const SERVER_WARNINGS = ['on_reserve', 'disk_low', 'backup_failed', 'not_sending'] as const;

export type ServerProblem = (typeof SERVER_PROBLEMS)[number];
export type ServerWarning = (typeof SERVER_WARNINGS)[number];
