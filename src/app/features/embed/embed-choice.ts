import type { House } from '../../../domain/api/houses';
import { isUuid } from '../../../domain/devices/devices';
import type { Language } from '../../../i18n/language';
import type { ThemeChoice } from '../../../ui/theme';
import type { Attributes } from '../../../widgets/snippets/snippet';
import { needsHouse } from '../../../widgets/snippets/widget-choices';
import type { WidgetTag } from '../../../widgets/views/element-table';

export interface EmbedChoice {
  tag: WidgetTag;
  attributes: Attributes;
  /** Null is all houses, those added later too. */
  houses: string[] | null;
  /** `page` follows the partner's page. */
  language: Language | 'page';
  theme: ThemeChoice;
}

/** A house with one device goes by that one's id, which people chose and which is never a UUID. */
export function embedIdOf({ id, devices }: House): string[] {
  return devices.length > 1 ? [id] : devices;
}

/** The attributes of each widget to show: one for each house, or one for them all. */
export function elementsOf(choice: EmbedChoice, allHouses: string[]): Attributes[] {
  const { tag, houses, attributes } = choice;
  const ids = houses ?? (needsHouse(tag, attributes) ? allHouses : null);
  // An overview shows all that its token reads.
  if (!ids || (tag === 'farm-overview' && ids.length > 0)) return [attributes];
  return ids.map((id) => ({ [isUuid(id) ? 'houseId' : 'deviceId']: id, ...attributes }));
}
