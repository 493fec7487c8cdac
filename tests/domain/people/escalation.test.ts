import fc from 'fast-check';
import { expect, test } from 'vitest';
import { nextTurn } from '../../../src/domain/people/escalation';

function holders(people: string[], reachable: string[], steps: number, done: string[] = []) {
  const roster = { people, minutes: 5, canReach: (person: string) => reachable.includes(person) };
  let soFar = done;
  return Array.from({ length: steps }, () => {
    const { progress } = nextTurn(soFar, roster, 0);
    soFar = progress.done;
    return progress.holder;
  });
}

test('the turns go round those who can be reached, in order, whoever they are', () => {
  const people = ['a', 'b', 'c', 'd', 'e'];
  const goesRound = fc.property(fc.subarray(people, { minLength: 1 }), (reachable) => {
    const rounds = [...reachable, ...reachable, ...reachable];
    expect(holders(people, reachable, rounds.length)).toEqual(rounds);
  });
  fc.assert(goesRound, { seed: 1 });
});

test('a list that is reordered during a round still reaches those not yet told first', () => {
  const people = ['c', 'a', 'b'];
  expect(holders(people, people, 4, ['a'])).toEqual(['c', 'b', 'c', 'a']);
});
