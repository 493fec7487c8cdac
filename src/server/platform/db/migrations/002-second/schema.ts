import type { SqlWords } from '../sql-words';
import { bell } from './bell';
import { factoryKeys } from './factory-keys';
import { messages } from './messages';
import { watching } from './watching';

const FEATURES: ((words: SqlWords) => string[])[] = [factoryKeys, bell, messages, watching];

/** What the second release changes, each feature after those that it refers to. */
export function secondSchema(words: SqlWords): string[] {
  return FEATURES.flatMap((feature) => feature(words));
}
