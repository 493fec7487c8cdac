/* Fails unless every accepted reading and alarm is there, and the roll-ups equal the rows. */
import { surviveKills } from '../support/kills';
import { type Figure, type Run, scaled } from './support/figures';

export async function measure(run: Run): Promise<Figure[]> {
  const kills = scaled(200, run);
  const accepted = await surviveKills(kills);
  return [
    {
      work: `${kills} kills at random moments under load and while packing, on SQLite`,
      measured: `None of ${accepted.toLocaleString('en')} accepted readings lost; roll-ups equal the rows`,
    },
  ];
}
