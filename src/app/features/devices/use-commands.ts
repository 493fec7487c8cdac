import type { Command } from '../../../domain/api/devices';
import type { Resource } from '../../../store/resource';
import { useFarmStore } from '../../../ui/farm-context';
import { devicePath } from '../../base/paths';

/** A device's recent commands, newest first. */
export function useCommands(id: string): Resource<{ commands: Command[] }> {
  return useFarmStore().resource<{ commands: Command[] }>(`${devicePath(id)}/commands`).value;
}
