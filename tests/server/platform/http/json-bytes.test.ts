import fc from 'fast-check';
import { expect, it } from 'vitest';
import { MAX_BYTES_A_NUMBER, putNumber } from '../../../../src/server/platform/http/json-bytes';

it('writes any number as JSON.stringify does', () => {
  const decimal = fc.tuple(fc.maxSafeInteger(), fc.nat(16), fc.nat(8));
  const number = fc.oneof(
    fc.double(),
    decimal.map(([whole, digits, decimals]) => (whole % 10 ** digits) / 10 ** decimals),
  );
  const bytes = Buffer.alloc(MAX_BYTES_A_NUMBER);
  const written = (value: number) => bytes.toString('utf8', 0, putNumber(bytes, 0, value));
  fc.assert(
    fc.property(number, (value) => void expect(written(value)).toBe(JSON.stringify(value))),
    { seed: 1, numRuns: 5000, examples: [[-0.0000012345678901234567]] },
  );
});
