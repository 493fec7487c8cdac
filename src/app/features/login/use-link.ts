import { useEffect, useState } from 'react';
import { useLocationProperty } from 'wouter/use-browser-location';
import type { ErrorCode } from '../../../domain/codes/errors';
import { ApiError, toApiError } from '../../../store/http/api-error';
import { useApp } from '../../base/app-context';

/** After the #, so that the token reaches no proxy's log. */
export function useLinkToken(): string {
  const hash = useLocationProperty(() => location.hash);
  return new URLSearchParams(hash.slice(1)).get('token') ?? '';
}

/** What `path` says of a link's token. Null until it has answered. With no token it is dead. */
export function useLinkCheck<T>(
  path: string,
  token: string,
  deadCode: ErrorCode,
): T | ApiError | null {
  const { session } = useApp();
  const [answer, setAnswer] = useState<T | ApiError | null>(null);
  useEffect(() => {
    if (token) session.postAnonymously<T>(path, { token }).catch(toApiError).then(setAnswer);
  }, [session, path, token]);
  return token ? answer : new ApiError(400, deadCode, 'The link has no token');
}
