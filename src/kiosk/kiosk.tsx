import type { ReactElement } from 'react';
import type { FarmStore } from '../store/farm-store';
import { PairingScreen } from './pairing/pairing-screen';
import { Wall } from './wall/wall';

/** The token is known, but is not one for a screen. */
const UNFIT_TOKEN_CODES = ['forbidden', 'origin_not_allowed'];

export interface KioskProps {
  store: FarmStore;
  browserLanguage: string;
  onPaired: (token: string) => void;
}

/**
 * A refused token is kept, and tried beside the pairing code. If the 401 was a proxy's mistake,
 * the houses come back with nobody having to climb up to the screen.
 */
export function Kiosk({ store, browserLanguage, onPaired }: KioskProps): ReactElement {
  const { error } = store.summary.value;
  const isRefused = store.link.value === 'refused' || UNFIT_TOKEN_CODES.includes(error?.code ?? '');
  if (!isRefused) return <Wall store={store} browserLanguage={browserLanguage} />;
  return (
    <PairingScreen
      client={store.client}
      browserLanguage={browserLanguage}
      wasPaired={error?.code !== 'no_token'}
      onPaired={onPaired}
    />
  );
}
