import type { SessionClaims } from '../../domain/people/accounts';

function decodePayload(token: string): Partial<SessionClaims> | null {
  try {
    const base64 = (token.split('.')[1] ?? '').replace(/-/g, '+').replace(/_/g, '/');
    const bytes = Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
    return JSON.parse(new TextDecoder().decode(bytes));
  } catch {
    return null;
  }
}

/** What a token says of its holder, or null if it is no sign-in token. Only the server checks it. */
export function readClaims(token: string): SessionClaims | null {
  const { userId, username, email = '', role = 'user', exp } = decodePayload(token) ?? {};
  if (userId === undefined || typeof username !== 'string' || typeof exp !== 'number') return null;
  return { userId, username, email, role, exp };
}
