/** Random choices that are the same for the same seed. */
export function createChance(seed: number) {
  let state = Math.imul(seed + 1, 0x9e3779b1);
  function next() {
    state = (Math.imul(state, 1_664_525) + 1_013_904_223) | 0;
    return (Math.imul(state ^ (state >>> 15), 0x2c1b3c6d) >>> 0) / 2 ** 32;
  }
  return {
    next,
    is: (likelihood: number) => next() < likelihood,
    pick: <T>(choices: readonly T[]) => choices[Math.floor(next() * choices.length)] as T,
  };
}

export type Chance = ReturnType<typeof createChance>;
