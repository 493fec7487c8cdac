import type { House } from '../../../domain/api/houses';
import { isUuid } from '../../../domain/devices/devices';
import type { Metric } from '../../../domain/metrics/metrics';
import type { Language } from '../../../i18n/language';
import type { ThemeChoice } from '../../../ui/theme';
import type { ChartRange } from '../../../widgets/chart/chart-period';

type WidgetKind = 'device-card' | 'alerts' | 'chart' | 'health-card' | 'data-table';

export interface EmbedChoice {
  widget: WidgetKind;
  /** Null is all houses, those added later too. */
  houses: string[] | null;
  /** `page` follows the partner's page. */
  language: Language | 'page';
  theme: ThemeChoice;
  sensor: Metric;
  range: ChartRange;
}

/** A house with one device goes by that one's id, which people chose and which is never a UUID. */
export function embedIdOf({ id, devices }: House, widget: WidgetKind): string[] {
  return devices.length > 1 && widget !== 'health-card' ? [id] : devices;
}

export function subjectOf(id: string | undefined): { deviceId?: string; houseId?: string } {
  return id !== undefined && isUuid(id) ? { houseId: id } : { deviceId: id };
}

/** The house of each widget to show. Undefined is one widget for all houses. */
export function widgetHouses(choice: EmbedChoice, allHouses: string[]): (string | undefined)[] {
  const needsHouse = choice.widget === 'device-card' || choice.widget === 'health-card';
  return choice.houses ?? (needsHouse ? allHouses : [undefined]);
}

function openingTag(name: string, attributes: Record<string, string | undefined>): string {
  const written = Object.entries(attributes).map(([attribute, value]) => {
    const text = value?.replace(/[&"<>]/g, (mark) => `&#${mark.charCodeAt(0)};`);
    return text === undefined ? '' : ` ${attribute}="${text}"`;
  });
  return `<${name}${written.join('')}>`;
}

interface SnippetTarget {
  server: string;
  token: string;
  allHouses: string[];
}

export function snippet(choice: EmbedChoice, { server, token, allHouses }: SnippetTarget): string {
  const { widget, language, theme, sensor, range } = choice;
  const tag = `farm-${widget}`;
  const own = widget === 'chart' ? { sensor, range } : {};
  const lang = language === 'page' ? undefined : language;
  const widgets = widgetHouses(choice, allHouses).map((house) => {
    const { deviceId, houseId } = subjectOf(house);
    return `${openingTag(tag, { 'device-id': deviceId, 'house-id': houseId, ...own })}</${tag}>`;
  });
  return [
    `<script type="module" src="${server}/widgets/farm-widgets.js"></script>`,
    openingTag('farm-provider', { server, token, lang, theme }),
    // Paragraphs keep several apart, where a style attribute could break the page's CSP.
    ...widgets.map((one) => (widgets.length > 1 ? `  <p>${one}</p>` : `  ${one}`)),
    '</farm-provider>',
  ].join('\n');
}
