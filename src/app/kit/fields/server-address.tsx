import { useLingui } from '@lingui/react/macro';
import type { ReactElement } from 'react';
import { useFarmStore } from '../../../ui/farm-context';
import { CopyField } from './copy-field';

const LOOPBACK = /^(localhost$|127\.|\[::1\])/;

/** Where others find the server, which need not be where this browser did. Null until known. */
export function useServerAddress(): string | null {
  const account = useFarmStore().resource<{ public_url?: string | null }>('/auth/verify').value;
  if (!account.data && !account.error) return null;
  return account.data?.public_url ?? location.origin;
}

export function LoopbackNote({ address }: { address: string }): ReactElement | null {
  const { t } = useLingui();
  const host = new URL(address).hostname;
  if (!LOOPBACK.test(host)) return null;
  return (
    <p className="field-note">
      {t`Another device cannot reach ${host}: put this computer's network address in its place.`}
    </p>
  );
}

interface AddressFieldProps {
  label: string;
  text: (server: string) => string;
}

/** Text to take to another device, with the server's address in it. */
export function AddressField({ label, text }: AddressFieldProps): ReactElement | null {
  const server = useServerAddress();
  if (server === null) return null;
  return (
    <>
      <CopyField label={label} text={text(server)} />
      <LoopbackNote address={server} />
    </>
  );
}
