/** What both databases, and the way to them, say when the fault is theirs and may pass. */
import { causeOf, codeOf } from '../thrown';

const CANNOT_WRITE = /^(SQLITE_(FULL|IOERR|READONLY|CANTOPEN)|53100$|58030$|25006$)/;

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

/** SQLite's driver was never built, or was built for another Node. */
export function isDriverFailure(error: unknown): boolean {
  const isAbsent = causeOf(error).startsWith('Could not locate the bindings file');
  return isAbsent || codeOf(error) === 'ERR_DLOPEN_FAILED';
}

export function connectionTimedOut(): Error {
  return Object.assign(new Error('The database does not answer.'), { code: 'ETIMEDOUT' });
}
