/** Every `code` that the API can answer with, and its HTTP status. */
export const ERROR_STATUSES = {
  invalid_input: 400,
  malformed_json: 400,
  no_usable_reading: 400,
  invalid_range: 400,
  invalid_device_id: 400,
  invalid_serial: 400,
  serial_not_in_use: 400,
  invalid_command_topic: 400,
  invalid_pairing_code: 400,
  limit_out_of_range: 400,
  limits_out_of_order: 400,
  wrong_password: 400,
  common_password: 400,
  invalid_reset_link: 400,
  private_address: 400,
  invalid_invitation: 400,
  end_date_past: 400,
  cannot_answer_alarms: 400,
  unauthenticated: 401,
  invalid_token: 401,
  invalid_credentials: 401,
  pending_approval: 403,
  account_disabled: 403,
  admin_only: 403,
  own_sensors_closed: 403,
  forbidden: 403,
  role_too_low: 403,
  read_only_token: 403,
  origin_not_allowed: 403,
  not_found: 404,
  farm_not_found: 404,
  device_not_found: 404,
  house_not_found: 404,
  user_not_found: 404,
  username_taken: 409,
  email_taken: 409,
  device_id_taken: 409,
  serial_in_use: 409,
  house_in_use: 409,
  serial_exists: 409,
  eui_taken: 409,
  topic_taken: 409,
  already_approved: 409,
  not_approved: 409,
  last_admin: 409,
  already_member: 409,
  owner_stays: 409,
  own_membership: 409,
  push_not_enabled: 409,
  push_failed: 409,
  too_many_webhooks: 409,
  too_large: 413,
  too_many_readings: 413,
  unsupported_media_type: 415,
  rate_limited: 429,
  server_error: 500,
  unavailable: 503,
} as const;

export type ErrorCode = keyof typeof ERROR_STATUSES;

/** Why a server cannot store or judge readings. */
export const SERVER_PROBLEMS = [
  'data_folder_lost',
  'database_damaged',
  'disk_full',
  'database_away',
  'not_judging',
] as const;

/** What is wrong with a server that still stores and judges. */
export const SERVER_WARNINGS = [
  'on_reserve',
  'disk_low',
  'backup_failed',
  'certificate_ending',
  'not_sending',
] as const;

export type ServerProblem = (typeof SERVER_PROBLEMS)[number];
export type ServerWarning = (typeof SERVER_WARNINGS)[number];
