import {
  linkHolderSchema,
  linkTokenSchema,
  loginSchema,
  passwordResetSchema,
  registeredSchema,
  registerSchema,
  sessionSchema,
} from '../../../domain/api/auth';
import { doneSchema } from '../../../domain/api/common';
import { type Api, done } from '../../platform/http/api';
import { HttpError } from '../../platform/http/http-error';
import { attemptsAt } from '../access/attempts';
import { assertMaySignIn } from '../access/caller';
import type { AccessContext } from '../access/identify';
import { signSession } from '../access/session-token';
import { adoptTimeZone, startFarmId } from '../farms/farms';
import { tryPassword } from './passwords';
import { holderOfLink, redeemLink } from './reset-links';
import { createUser, toUser } from './users';

/** The ways in, for those who hold no token. */
export function authRoutes(api: Api, context: AccessContext): void {
  const config = { allow: ['anyone'] } as const;

  api.post(
    '/auth/register',
    {
      config,
      schema: {
        summary: 'Ask for an account, which an admin must approve',
        body: registerSchema,
        response: { 201: registeredSchema },
      },
    },
    async ({ ip, body }, reply) => {
      const names = attemptsAt(context, 'takenName', { ip });
      const user = await names.countFailures(['username_taken', 'email_taken'], async () => {
        await attemptsAt(context, 'registration', { ip }).count();
        return toUser(await createUser(context, body, 'user'));
      });
      return reply.status(201).send({ ...done('The account awaits approval.'), user });
    },
  );

  api.post(
    '/auth/login',
    { config, schema: { summary: 'Sign in', body: loginSchema, response: { 200: sessionSchema } } },
    async ({ ip, body: { username, password, timezone } }) => {
      const user = await tryPassword(context, { ip, username, password });
      if (!user) throw new HttpError('invalid_credentials', 'The username or password is wrong.');
      assertMaySignIn(user);
      if (timezone)
        await context.commit((commit) => adoptTimeZone(commit, user, timezone, context.clock()));
      const start_farm_id = await startFarmId(context, user.id);
      return { token: await signSession(context, user), user: toUser(user), start_farm_id };
    },
  );

  api.post(
    '/auth/check-reset-link',
    {
      config,
      schema: {
        summary: 'Whose password a reset link would set, without using it up',
        body: linkTokenSchema,
        response: { 200: linkHolderSchema },
      },
    },
    async ({ ip, body: { token } }) => {
      const { username, approved, disabled } = await holderOfLink(context, { ip, token });
      if (disabled) return { username, refusal: 'account_disabled' as const };
      return approved ? { username } : { username, refusal: 'pending_approval' as const };
    },
  );

  api.post(
    '/auth/reset-password',
    {
      config,
      schema: {
        summary: 'Set a password with a reset link, which ends all sign-ins of its user',
        body: passwordResetSchema,
        response: { 200: doneSchema },
      },
    },
    async ({ ip, body: { token, password } }) => {
      await redeemLink(context, { ip, token }, password);
      return done('The password has been changed.');
    },
  );
}
