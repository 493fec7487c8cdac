import { describe, expect, it } from 'vitest';
import { layOutHouses } from '../../../src/kiosk/rotation/house-layout';

describe('the plan of all houses', () => {
  it.each([
    { width: 82, height: 36 },
    { width: 63, height: 25 },
    { width: 46.4, height: 69 },
    { width: 35.7, height: 50 },
    { width: 116, height: 36 },
  ])('gives each of 1 to 60 houses a readable cell in %j', (area) => {
    for (let count = 1; count <= 60; count += 1) {
      const { scale, columns, rows, perPage, isTable } = layOutHouses(count, area);
      expect(scale).toBeGreaterThanOrEqual(1);
      expect(columns * rows).toBeGreaterThanOrEqual(perPage);
      if (isTable) expect(columns).toBe(1);
    }
  });
});
