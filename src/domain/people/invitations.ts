export const INVITATION_DAYS = 7;

/** After the #, so that the token reaches no proxy's log. */
export function invitationPath(token: string): string {
  return `/join#token=${token}`;
}
