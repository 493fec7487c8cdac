import { normalizeIP } from '@fastify/rate-limit';
import { HOUR_MS, MINUTE_MS, SECOND_MS } from '../../../domain/time/durations';
import type { Context } from '../../platform/context';
import type { Commit } from '../../platform/db/commit';
import { HttpError, TooManyAttempts } from '../../platform/http/http-error';
import { foldName } from './caller';
import { hashKey } from './secret-keys';

interface AttemptRule {
  by: 'account' | 'address' | 'both';
  max: number;
  /** Counted from the first attempt. */
  windowMs: number;
}

const SHORT_WINDOW_MS = 5 * MINUTE_MS;

/** Those that guard a secret count only failures, so that a busy office is never locked out. */
const ATTEMPT_RULES = {
  password: [
    { by: 'both', max: 10, windowMs: SHORT_WINDOW_MS },
    { by: 'address', max: 100, windowMs: SHORT_WINDOW_MS },
    // More than one address can try in an hour, so that one alone cannot lock a person out.
    { by: 'account', max: 200, windowMs: HOUR_MS },
  ],
  takenName: [{ by: 'address', max: 30, windowMs: SHORT_WINDOW_MS }],
  registration: [{ by: 'address', max: 1000, windowMs: HOUR_MS }],
  resetLink: [{ by: 'address', max: 20, windowMs: SHORT_WINDOW_MS }],
  pairingCode: [{ by: 'account', max: 10, windowMs: SHORT_WINDOW_MS }],
  phoneCode: [{ by: 'account', max: 6, windowMs: HOUR_MS }],
  // As long as a code lives, so that none can be guessed at more often.
  codeGuess: [{ by: 'account', max: 5, windowMs: 3 * SHORT_WINDOW_MS }],
  contactTest: [{ by: 'account', max: 20, windowMs: SHORT_WINDOW_MS }],
  serial: [{ by: 'account', max: 50, windowMs: SHORT_WINDOW_MS }],
} as const satisfies Record<string, readonly AttemptRule[]>;

type AttemptKind = keyof typeof ATTEMPT_RULES;

interface Attempter {
  ip: string;
  /** Need not exist, so that a limit tells nothing about who has an account. */
  username?: string;
}

/** Each method rejects with `rate_limited` while a rule is used up. */
interface Attempts {
  check(): Promise<void>;
  count(): Promise<void>;
  /** Counts a wrong answer. Past the limit it withholds a right one too, even if begun before. */
  guess<T>(find: () => Promise<T>, isRight?: (found: T) => boolean): Promise<T>;
  /** For work that changes something: counts it when it is refused with one of `codes`. */
  countFailures<T>(codes: readonly HttpError['code'][], work: () => Promise<T>): Promise<T>;
}

/** Hashed, because people type their password into the username field. */
const accountOf = (username: string): string => hashKey(foldName(username));

export function attemptsAt(context: Context, kind: AttemptKind, who: Attempter): Attempts {
  const rules: readonly AttemptRule[] = ATTEMPT_RULES[kind];
  const keyOf = ({ by }: AttemptRule) => ({
    rule: kind,
    account: by === 'address' ? '' : accountOf(who.username ?? ''),
    address: by === 'account' ? '' : normalizeIP(who.ip),
  });

  function refuseUntilLast(ends: number[]): void {
    const waitMs = Math.max(...ends) - context.clock();
    if (waitMs > 0) throw new TooManyAttempts(Math.ceil(waitMs / SECOND_MS));
  }

  async function check(): Promise<void> {
    const usedUp = await context.db
      .selectFrom('attempts')
      .select('ends_at')
      .where((eb) => eb.or(rules.map((rule) => eb.and(keyOf(rule)).and('count', '>=', rule.max))))
      .execute();
    refuseUntilLast(usedUp.map((row) => row.ends_at));
  }

  async function count(): Promise<void> {
    const now = context.clock();
    await context.commit(({ db }) =>
      db.deleteFrom('attempts').where('ends_at', '<=', now).execute(),
    );
    // Going over a limit undoes the commit, so a refused attempt counts against no other rule.
    await context.commit(async ({ db }) => {
      for (const rule of rules) {
        const row = await db
          .insertInto('attempts')
          .values({ ...keyOf(rule), count: 1, ends_at: now + rule.windowMs })
          .onConflict((conflict) =>
            conflict
              .columns(['account', 'address', 'rule'])
              .doUpdateSet((eb) => ({ count: eb('attempts.count', '+', 1) })),
          )
          .returningAll()
          .executeTakeFirstOrThrow();
        if (row.count > rule.max) refuseUntilLast([row.ends_at]);
      }
    });
  }

  return {
    check,
    count,
    async guess(find, isRight = Boolean) {
      await check();
      const found = await find();
      await (isRight(found) ? check() : count());
      return found;
    },
    async countFailures(codes, work) {
      await check();
      return work().catch(async (error: unknown) => {
        if (error instanceof HttpError && codes.includes(error.code)) await count();
        throw error;
      });
    },
  };
}

/** Only those at the password, or changing it would buy more guesses at a code. */
export async function forgetAttempts({ db }: Commit, username: string): Promise<void> {
  const own = db.deleteFrom('attempts').where('account', '=', accountOf(username));
  await own.where('rule', '=', 'password' satisfies AttemptKind).execute();
}
