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
