import type { FarmStore } from '../../store/farm-store';
import { findDevice } from '../device-card/find-device';
import type { FarmProblem } from './public-types';

const FORBIDDEN = 403;

/** What is wrong with a widget's connection or device. A component that calls it follows both. */
export function dataProblem(store: FarmStore, deviceId: string | undefined): FarmProblem | null {
  const { data, error } = store.summary.value;
  const link = store.link.value;
  if (link === 'refused')
    return { code: error?.code === 'no_token' ? 'no_token' : 'token_refused' };
  if (error?.code === 'origin_not_allowed') return { code: 'origin_not_allowed' };
  // Such as an issuer's token, which is good but reads nothing.
  if (error?.status === FORBIDDEN) return { code: 'token_refused' };
  if (data && deviceId && !findDevice(data, deviceId))
    return { code: 'device_not_found', deviceId };
  if (link !== 'lost') return null;
  return { code: 'connection_lost', serverProblem: store.problem.value ?? undefined };
}
