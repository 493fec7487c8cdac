import { useFullServer } from '../session/full-server';
import { useMay } from '../session/may';

export function useMayAcknowledge(): boolean {
  const may = useMay();
  return useFullServer() && may('acknowledge');
}
