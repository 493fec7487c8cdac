import { describe, expect, it } from 'vitest';
import { shareRoom, ZOOMS } from '../../../src/kiosk/rotation/room';

const COUNTS = Array.from({ length: 60 }, (_, index) => index + 1);

describe.each([
  { width: 82, height: 36 },
  { width: 82, height: 33 },
  { width: 46.4, height: 69 },
  { width: 116, height: 36 },
])('a wall of %j', (area) => {
  it('gives each of 1 to 60 houses a readable tile, and a place in the strip', () => {
    for (const count of COUNTS) {
      const { overview, strip, slide } = shareRoom(area, count, ZOOMS.normal);
      expect(overview.scale).toBeGreaterThanOrEqual(1);
      expect(overview.columns * overview.rows).toBeGreaterThanOrEqual(overview.perPage);
      if (count <= 40) expect(overview.perPage).toBe(count);
      expect(strip.maxName).toBeGreaterThanOrEqual(3);
      expect(slide.height).toBeGreaterThan(area.height * 0.75);
    }
  });

  it('takes no room from a tile or a slide for larger text', () => {
    for (const count of COUNTS) {
      const rooms = Object.values(ZOOMS).map((zoom) => shareRoom(area, count, zoom));
      const scales = rooms.map(
        ({ overview }) => overview.scale * (overview.size === 'full' ? 2 : 1),
      );
      expect(scales).toEqual([...scales].sort((a, b) => a - b));
      expect(new Set(rooms.map(({ slide }) => slide.height)).size).toBe(1);
    }
  });
});
