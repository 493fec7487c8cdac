export const MIN_PASSWORD_LENGTH = 6;

export const RESET_LINK_HOURS = 24;

export const PHONE_PATTERN: RegExp = /^[0-9+\-\s]{7,}$/;

/** What a sign-in token says about its holder. `exp` is in epoch seconds. */
export interface SessionClaims {
  userId: string;
  username: string;
  email: string;
  role: string;
  exp: number;
}

export const INVITATION_DAYS = 7;

/** After the #, so that the token reaches no proxy's log. */
export function invitationPath(token: string): string {
  return `/join#token=${token}`;
}

/** An organisation's links lead to the same page as a farm's, and are told by their start. */
export const ORGANISATION_LINK_PREFIX = 'fco_';
