import { serverAddress } from '../../store/connections';
import { type AttributeSpec, attributeName, type ElementSpec } from '../views/element-table';
import type { FarmProblem } from '../views/public-types';

type AttributeValue = string | boolean | undefined;

const INSTANT = /^(\d{4}-\d\d-\d\d)(T\d\d:\d\d(:\d\d(\.\d+)?)?(Z|[+-]\d\d:\d\d))?$/;

/** React's server renderer writes `deviceId` as it stands, and never sets it again on hydration. */
export function attributeText(element: Element, property: string): string | null {
  return element.getAttribute(attributeName(property)) ?? element.getAttribute(property);
}

/** A bare boolean is true. Frameworks write `"false"` for false, and `""` for a missing text. */
export function parseAttribute(spec: AttributeSpec, text: string | null): AttributeValue {
  if (spec.type === 'boolean') return text !== null && text !== 'false';
  return text?.trim() || undefined;
}

function isInstant(text: string): boolean {
  const day = INSTANT.exec(text)?.[1];
  if (!day || Number.isNaN(Date.parse(text))) return false;
  // `Date` rolls 30 February over into March.
  return new Date(day).toISOString().startsWith(day);
}

function isAllowed(spec: AttributeSpec, text: string): boolean {
  if (spec.type === 'instant') return isInstant(text);
  if (spec.type === 'address') return serverAddress(text) !== null;
  return spec.values?.includes(text) ?? true;
}

/** The first of an element's attributes that the table does not allow. */
export function attributeProblem(element: Element, spec: ElementSpec): FarmProblem | null {
  for (const [property, rule] of Object.entries(spec.attributes)) {
    const attribute = attributeName(property);
    const value = parseAttribute(rule, attributeText(element, property));
    const isNeeded = rule.required && !attributeText(element, 'houseId')?.trim();
    if (value === undefined && isNeeded) return { code: 'missing_attribute', attribute };
    if (typeof value === 'string' && !isAllowed(rule, value)) {
      return { code: 'bad_attribute', attribute, value, allowed: examplesOf(rule) };
    }
  }
  // A status of one sensor is of one house too.
  const [sensor, ...ids] = ['sensor', 'houseId', 'deviceId'].map((name) =>
    attributeText(element, name)?.trim(),
  );
  const lacksHouse = spec.inline && sensor && !ids.some(Boolean);
  return lacksHouse ? { code: 'missing_attribute', attribute: 'house-id' } : null;
}

function examplesOf(spec: AttributeSpec): readonly string[] {
  if (spec.type === 'instant') return ['2026-03-01', '2026-03-01T06:30Z'];
  return spec.values ?? ['https://farm.example.com'];
}

/** A property set before its element was defined hides the class's setter until it is set again. */
export function adoptEarlyProperties(element: Element, spec: ElementSpec): void {
  for (const property of Object.keys(spec.attributes)) {
    const early = Object.getOwnPropertyDescriptor(element, property);
    if (!early) continue;
    Reflect.deleteProperty(element, property);
    Reflect.set(element, property, early.value);
  }
}
