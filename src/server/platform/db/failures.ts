/** What both databases, and the way to them, say when the fault is theirs and may pass. */
import type { ServerProblem } from '../../../domain/codes/errors';
import { causeOf, codeOf } from '../runtime/errors';

const CANNOT_WRITE = /^(SQLITE_(FULL|IOERR|READONLY|CANTOPEN)|53100$|58030$|25006$)/;

const DAMAGED = /^(SQLITE_(CORRUPT|NOTADB)|XX00[12]$)/;

/** The work's own fault: a bad value, a broken constraint, or a lost race. */
const BAD_WORK =
  /^(SQLITE_(CONSTRAINT(?!_TRIGGER)|TOOBIG|MISMATCH|RANGE)|(2[123]|40|54)[0-9P]{3}$)/;

const FROM_DATABASE = /^(SQLITE_|[0-9PX][0-9A-Z]{4}$)/;

/** SQLite's locks, and PostgreSQL's classes for connections, rollbacks, resources and shutdowns. */
const CANNOT_SERVE = /^(SQLITE_(BUSY|LOCKED|NOMEM)|(08|40|53|57)[0-9P]{3}$|25P03$|55000$)/;

const NETWORK = /^(ECONN|EHOST|ENET|ENOTFOUND$|EAI_AGAIN$|EPIPE$|ETIMEDOUT$)/;

/** pg gives these no code. */
const LOST_CONNECTION = /^Connection terminated|is not queryable$|when trying to connect$/;

/** The disk is full, failing or read-only. */
export function isDiskFailure(error: unknown): boolean {
  return CANNOT_WRITE.test(codeOf(error));
}

/** Nothing was wrong with the work itself, so it is worth sending again later. */
export function isStorageFailure(error: unknown): boolean {
  if (isDiskFailure(error)) return true;
  if ([CANNOT_SERVE, NETWORK].some((codes) => codes.test(codeOf(error)))) return true;
  return error instanceof Error && LOST_CONNECTION.test(error.message);
}

export function isDamage(error: unknown): boolean {
  return DAMAGED.test(codeOf(error));
}

/** What a failed commit says of the database as a whole. */
export function problemOf(error: unknown): ServerProblem | null {
  if (isDamage(error)) return 'database_damaged';
  if (isDiskFailure(error)) return 'disk_full';
  return isStorageFailure(error) && !BAD_WORK.test(codeOf(error)) ? 'database_away' : null;
}

/** The database turned down sound work, as it does with a table gone or a right withdrawn. */
export function isDatabaseFault(error: unknown): boolean {
  return FROM_DATABASE.test(codeOf(error)) && !BAD_WORK.test(codeOf(error));
}

/** SQLite's driver was never built, or was built for another Node. */
export function isDriverFailure(error: unknown): boolean {
  const isAbsent = causeOf(error).startsWith('Could not locate the bindings file');
  return isAbsent || codeOf(error) === 'ERR_DLOPEN_FAILED';
}

export function connectionTimedOut(): Error {
  return Object.assign(new Error('The database does not answer.'), { code: 'ETIMEDOUT' });
}
