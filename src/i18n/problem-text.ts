import type { I18n, MessageDescriptor } from '@lingui/core';
import { msg } from '@lingui/core/macro';
import type { ServerProblem } from '../domain/codes/errors';

const CAUSES: Record<ServerProblem, MessageDescriptor> = {
  data_folder_lost: msg`The server's data folder was deleted or replaced.`,
  database_damaged: msg`The server's database is damaged.`,
  disk_full: msg`The server's disk is full, or cannot be written.`,
  database_away: msg`The server cannot reach its database.`,
  not_judging: msg`The server cannot check readings.`,
};

export function serverProblemTitle(i18n: I18n): string {
  return i18n._(msg`The houses are not being watched`);
}

/** A code from a newer server is worded as the most general. */
export function serverProblemCause(i18n: I18n, problem: string): string {
  return i18n._(CAUSES[problem as ServerProblem] ?? CAUSES.not_judging);
}

/** The cause, and what to do about it. */
export function serverProblemText(i18n: I18n, problem: string): string {
  const advice = i18n._(msg`Check the houses in person, and tell the administrator.`);
  return `${serverProblemCause(i18n, problem)} ${advice}`;
}

export interface CodedError {
  code?: string;
  message?: string;
  serverProblem?: ServerProblem;
}

/** What can go wrong with a read. The app words all other codes, to keep the widgets small. */
export const READ_ERRORS = {
  invalid_input: msg`Something entered is not valid. Check it and try again.`,
  invalid_range: msg`The dates are not valid, or the end is before the start.`,
  invalid_token: msg`Authentication failed. Please log in again.`,
  forbidden: msg`You are not allowed to do this.`,
  origin_not_allowed: msg`This website is not allowed to show the farm's data.`,
  not_found: msg`Not found.`,
  device_not_found: msg`Device not found.`,
  house_not_found: msg`House not found.`,
  rate_limited: msg`Too many attempts. Wait a little and try again.`,
  server_error: msg`Server error. Please check the backend connection.`,
  unavailable: msg`The server is not available just now. Try again shortly.`,
  network: msg`Cannot reach the server. Check the connection.`,
  no_token: msg`No authentication token available`,
};

/** The translation of the error's code; else the server's own message; else `fallback`. */
export function readErrorText(i18n: I18n, error: CodedError, fallback?: string): string {
  if (error.serverProblem) return serverProblemText(i18n, error.serverProblem);
  const known = Object.entries(READ_ERRORS).find(([code]) => code === error.code);
  if (known) return i18n._(known[1]);
  return error.message || fallback || i18n._(msg`Operation failed`);
}
