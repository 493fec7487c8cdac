import { expect, it } from 'vitest';
import { describeEachDatabase } from '../../../support/both-databases';
import { surviveKills } from '../../../support/kills';

describeEachDatabase('a server that is killed under load', (newDatabase) => {
  it('has every reading that it answered, with its roll-ups and its alarm', {
    timeout: 120_000,
  }, async () => {
    const databaseUrl = await newDatabase();
    expect(await surviveKills(databaseUrl ? 1 : 2, databaseUrl)).toBeGreaterThan(0);
  });
});
