/* Readers for JSON of no fixed type: a number may come as text, and a flag as 0 or 1. */
import { toIso } from '../../domain/time/durations';
import { parseTimestamp } from '../../domain/time/timestamps';
import { unreadableAnswer } from '../http/api-error';

export type Loose = Record<string, unknown>;

export function toRecord(value: unknown): Loose {
  return Object(value);
}

/** The first of the values that is neither missing nor empty. */
export function toText(...values: unknown[]): string | null {
  const found = values.find((value) => value !== undefined && value !== null && value !== '');
  if (found === undefined) return null;
  return typeof found === 'object' && !Array.isArray(found) ? JSON.stringify(found) : String(found);
}

export function toNumber(value: unknown): number | null {
  const number = typeof value === 'string' && value.trim() !== '' ? Number(value) : value;
  return typeof number === 'number' && Number.isFinite(number) ? number : null;
}

export function toFlag(value: unknown): boolean {
  return ['true', '1'].includes(String(value));
}

export function toTime(value: unknown): number | null {
  return typeof value === 'string' || typeof value === 'number' ? parseTimestamp(value) : null;
}

export function toInstant(value: unknown): string | null {
  return toIso(toTime(value));
}

export function oneOf<T extends string>(choices: readonly T[], value: unknown): T | undefined {
  return choices.find((choice) => choice.toLowerCase() === String(value).toLowerCase());
}

/** A list that is bare, or held under its name, under `data`, or under both. */
export function listIn(answer: unknown, name: string): Loose[] {
  const { [name]: named, data } = toRecord(answer);
  const list = [answer, named, data, toRecord(data)[name]].find(Array.isArray);
  if (!list) throw unreadableAnswer(200);
  return list.map(toRecord);
}
