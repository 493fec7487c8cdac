import { hash } from '@node-rs/argon2';
import { toPlainDigits } from '../../../domain/text/typed-number';
import { HttpError } from '../../platform/http/http-error';

/** The list leaves out runs along these, and repeats, which are as common as anything in it. */
const RUNS = ['01234567890', 'abcdefghijklmnopqrstuvwxyz', 'qwertyuiop', 'asdfghjkl', 'zxcvbnm'];
const REPEATED = /^(.{1,3})\1+$/su;

export async function isCommonPassword(password: string): Promise<boolean> {
  const plain = toPlainDigits(password).toLowerCase();
  const backwards = [...plain].reverse().join('');
  if (REPEATED.test(plain) || RUNS.some((run) => run.includes(plain) || run.includes(backwards))) {
    return true;
  }
  // Loaded only now: it is 49,000 words, and most runs of the server never need it.
  const { dictionary } = await import('@zxcvbn-ts/language-common');
  return dictionary['passwords-common'].includes(plain);
}

/** Every password that a person chooses comes through here. `field` is its name in the request. */
export async function hashNewPassword(password: string, field = 'password'): Promise<string> {
  if (!(await isCommonPassword(password))) return hash(password);
  throw new HttpError(
    'common_password',
    'This password is too easy to guess. Choose another.',
    field,
  );
}
