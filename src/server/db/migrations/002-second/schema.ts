import type { SqlWords } from '../sql-words';
import { factoryKeys } from './factory-keys';

const FEATURES: ((words: SqlWords) => string[])[] = [factoryKeys];

/** What the second release changes, each feature after those that it refers to. */
export function secondSchema(words: SqlWords): string[] {
  return FEATURES.flatMap((feature) => feature(words));
}
