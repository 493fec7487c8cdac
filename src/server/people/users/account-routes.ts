import {
  passwordChangeSchema,
  profileChangeSchema,
  sessionSchema,
  userAnswerSchema,
  verifySchema,
} from '../../../domain/api/auth';
import type { Api } from '../../platform/http/api';
import { HttpError } from '../../platform/http/http-error';
import { attemptsAt } from '../access/attempts';
import { userOf } from '../access/caller';
import type { AccessContext } from '../access/identify';
import { signSession } from '../access/session-token';
import { startFarmId } from '../farms/farms';
import { hashNewPassword } from './new-password';
import { setPassword, tryPassword } from './passwords';
import { changeProfile, toUser } from './users';

/** What users do with their own account. */
export function accountRoutes(api: Api, context: AccessContext): void {
  const config = { allow: ['user'], role: 'viewer' } as const;

  api.get(
    '/auth/verify',
    { config, schema: { summary: 'The signed-in user', response: { 200: verifySchema } } },
    async ({ caller }) => ({
      valid: true as const,
      user: toUser(userOf(caller)),
      start_farm_id: await startFarmId(context, userOf(caller).id),
      public_url: context.publicUrl ?? null,
    }),
  );

  api.put(
    '/auth/profile',
    {
      config,
      schema: {
        summary: "Change the caller's name, e-mail address or phone number",
        body: profileChangeSchema,
        response: { 200: userAnswerSchema },
      },
    },
    async ({ ip, caller, body }) => {
      const user = await attemptsAt(context, 'takenName', { ip }).countFailures(
        ['email_taken'],
        () => changeProfile(context, userOf(caller), body),
      );
      return { user: toUser(user) };
    },
  );

  api.post(
    '/auth/change-password',
    {
      config,
      schema: {
        summary: "Change the caller's password. The answer's token replaces all earlier ones",
        body: passwordChangeSchema,
        response: { 200: sessionSchema },
      },
    },
    async ({ ip, caller, body }) => {
      const { id, username, token_version } = userOf(caller);
      if (!(await tryPassword(context, { ip, username, password: body.current_password }))) {
        // Not a 401, which would log the caller out for a slip of the finger.
        throw new HttpError('wrong_password', 'The current password is wrong.', 'current_password');
      }
      const passwordHash = await hashNewPassword(body.new_password, 'new_password');
      const user = await context.commit(async (commit) => {
        const changed = await setPassword(commit, id, passwordHash);
        if (changed.token_version === token_version + 1) return changed;
        throw new HttpError('invalid_token', 'This sign-in has just been ended. Sign in again.');
      });
      return { token: await signSession(context, user), user: toUser(user) };
    },
  );
}
