import fc from 'fast-check';
import { chirpStack, senderSamples } from '../../../support/sender-samples';

const VALUE = /"[^"]*"(?!:)|-?\d[\d.]*/g;
const ODD_JSON = [
  '1e999',
  '-1e999',
  '1e308',
  'NaN',
  '"\\u0000"',
  '"\\ud800"',
  '{"__proto__":{}}',
  '[[]]',
];

/** Every format's sample, with a value swapped for another, bytes spliced in, or its end cut off. */
export function mangledMessages(now: number) {
  const history = chirpStack({ history: [{ timestamp: now / 1000, co2: 600 }] });
  const samples = [...senderSamples(now), { topic: 'up', body: history }];
  const value = fc.oneof(fc.constantFrom(...ODD_JSON), fc.json({ maxDepth: 2 }));
  const change = fc.tuple(fc.nat(3), fc.nat(), value, fc.string({ unit: 'binary', maxLength: 8 }));

  return fc
    .tuple(fc.constantFrom(...samples), fc.array(change, { minLength: 1, maxLength: 3 }), fc.nat(4))
    .map(([{ topic, body }, changes, age]) => {
      let text = typeof body === 'string' ? body : JSON.stringify(body);
      for (const [kind, place, json, bytes] of changes) {
        const values = [...text.matchAll(VALUE)];
        const { index = 0, 0: old = '' } = values[place % values.length] ?? {};
        const at = place % (text.length + 1);
        if (kind > 0) text = text.slice(0, index) + json + text.slice(index + old.length);
        else text = text.slice(0, at) + bytes + (place % 2 ? text.slice(at) : '');
      }
      return { topic, text, mayBeOld: age === 0 };
    });
}
