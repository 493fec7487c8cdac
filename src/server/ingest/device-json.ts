import { causeOf } from '../start-error';
import { DEEPEST_NESTING } from './limits';
import { Unusable } from './problems';

/** Python and Arduino write a failed sensor's value bare, which JSON does not allow. */
const BARE_NOT_A_NUMBER = /:\s{0,8}-?(nan|infinity|inf)(?=\s{0,64}[,}])/gi;

function isTooDeep(text: string): boolean {
  let depth = 0;
  let isInString = false;
  for (let place = 0; place < text.length && depth <= DEEPEST_NESTING; place += 1) {
    const character = text[place];
    if (character === '"') isInString = !isInString;
    else if (isInString) place += character === '\\' ? 1 : 0;
    else if (character === '{' || character === '[') depth += 1;
    else if (character === '}' || character === ']') depth -= 1;
  }
  return depth > DEEPEST_NESTING;
}

export function parseDeviceJson(text: string): unknown {
  if (text === '') throw new Unusable('empty');
  if (isTooDeep(text)) throw new Unusable('too_deep');
  try {
    return JSON.parse(text.replace(BARE_NOT_A_NUMBER, ':null'));
  } catch (error) {
    throw new Unusable('malformed_json', causeOf(error));
  }
}
