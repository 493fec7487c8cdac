import { readFileSync } from 'node:fs';
import {
  type DescribedElement,
  describeElement,
  variablesIn,
} from '../../src/widgets/gallery/element-docs.ts';
import { PROVIDER_TAG, WIDGET_TAGS } from '../../src/widgets/views/element-table.ts';

export function readSource(path: string): string {
  return readFileSync(new URL(`../../${path}`, import.meta.url), 'utf8');
}

export function classNameOf({ tag }: DescribedElement): string {
  return `${tag.replace(/(?:^|-)(\w)/g, (_, letter: string) => letter.toUpperCase())}Element`;
}

export function describeElements(): DescribedElement[] {
  return [describeElement(PROVIDER_TAG), ...WIDGET_TAGS.map(describeElement)];
}

export function describeVariables(): ReturnType<typeof variablesIn> {
  return variablesIn(readSource('src/ui/tokens.css'));
}
