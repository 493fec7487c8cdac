import { causeOf } from '../../../platform/runtime/errors';
import { MAX_NESTING } from './limits';
import { Unusable } from './problems';

/** Python and Arduino write a failed sensor's value bare, which JSON does not allow. */
const BARE_NOT_A_NUMBER = /:\s{0,8}-?(nan|infinity|inf)(?=\s{0,64}[,}])/gi;

function isDeeperThan(levels: number, sent: unknown): boolean {
  if (typeof sent !== 'object' || sent === null) return false;
  if (levels === 0) return true;
  const parts: unknown[] = Array.isArray(sent) ? sent : Object.values(sent);
  return parts.some((part) => isDeeperThan(levels - 1, part));
}

function parse(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    const mended = text.replace(BARE_NOT_A_NUMBER, ':null');
    if (mended === text) throw new Unusable('malformed_json', causeOf(error));
    return parse(mended);
  }
}

export function parseDeviceJson(text: string): unknown {
  if (text === '') throw new Unusable('empty');
  const body = parse(text);
  if (isDeeperThan(MAX_NESTING, body)) throw new Unusable('too_deep');
  return body;
}
