import type { ApiError } from './http/api-error';

/** Something fetched from the server. Data and error are apart, so a failure keeps old data. */
export interface Resource<T> {
  data: T | undefined;
  /** Why the latest attempt failed, until one succeeds. */
  error: ApiError | undefined;
  /** True before the first answer and during `refresh()`; never for a refresh in the background. */
  loading: boolean;
  /** When `data` arrived, by the server's clock. */
  updatedAt: number | undefined;
}

export function pending<T>(): Resource<T> {
  return { data: undefined, error: undefined, loading: true, updatedAt: undefined };
}

export function loaded<T>(data: T, updatedAt: number): Resource<T> {
  return { data, error: undefined, loading: false, updatedAt };
}

export function failed<T>(before: Resource<T>, error: ApiError): Resource<T> {
  return { ...before, error, loading: false };
}
